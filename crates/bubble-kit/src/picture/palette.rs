//! A colour for each letter.

/// For `a` to `z`, from the 256 colours that terminals share. The first six differ most, and
/// `r`, `g`, `b`, `y` and `p` look like the colours whose initials they are.
const FILLS: [u32; 26] = [
    0xd70000, 0x0087ff, 0x00af5f, 0xffd700, 0xaf5fd7, 0xff8700, 0x008700, 0xffafd7, 0x0000af,
    0x5f0000, 0x005f00, 0x00ff00, 0xd7ffd7, 0x5f00ff, 0x005f87, 0x870087, 0xff00af, 0xff5f5f,
    0x875f00, 0x87d787, 0xaf8700, 0xd75f87, 0xff5fff, 0xafafaf, 0xffff87, 0x5fd7ff,
];

/// The letters whose fills the digits share.
const DIGITS: &[u8; 10] = b"abcdefzhij";

/// How a bubble looks.
#[derive(Clone, Copy, Debug)]
pub struct Paint {
    /// Its fill, as `0xRRGGBB`.
    pub rgb: u32,
}

impl Paint {
    /// The grey of every stone.
    pub const STONE: Self = Self { rgb: 0x878787 };

    /// For a letter in either case, or a level's digit. Other bytes share the same fills.
    pub fn of(colour: u8) -> Self {
        let letter = match colour {
            b'0'..=b'9' => DIGITS[usize::from(colour - b'0')],
            _ => colour.to_ascii_lowercase(),
        };
        Self { rgb: FILLS[usize::from(letter.wrapping_sub(b'a')) % FILLS.len()] }
    }

    /// Whether a letter on it should be black rather than white.
    pub fn is_light(self) -> bool {
        let [_, red, green, blue] = self.rgb.to_be_bytes().map(|level| f64::from(level) / 255.0);
        0.21 * red.powf(2.2) + 0.72 * green.powf(2.2) + 0.07 * blue.powf(2.2) > 0.25
    }

    /// Its number in a terminal's cube of colours, whose levels are 0, 95, 135, 175, 215 and 255.
    pub(super) fn in_terminal(self) -> u8 {
        let [_, red, green, blue] =
            self.rgb.to_be_bytes().map(|level| level.saturating_sub(55) / 40);
        16 + 36 * red + 6 * green + blue
    }
}
