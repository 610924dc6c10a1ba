//! The fill colour in which each kind of bubble is drawn.

/// The fills for `a` to `z`, taken from the 256 standard terminal colours. The first six are the
/// easiest to tell apart, and `r`, `g`, `b`, `y` and `p` are red, green, blue, yellow and purple.
const FILLS: [u32; 26] = [
    0xd70000, 0x0087ff, 0x00af5f, 0xffd700, 0xaf5fd7, 0xff8700, 0x008700, 0xffafd7, 0x0000af,
    0x5f0000, 0x005f00, 0x00ff00, 0xd7ffd7, 0x5f00ff, 0x005f87, 0x870087, 0xff00af, 0xff5f5f,
    0x875f00, 0x87d787, 0xaf8700, 0xd75f87, 0xff5fff, 0xafafaf, 0xffff87, 0x5fd7ff,
];

/// Each digit, from `0` to `9`, has the same fill as the letter at its index.
const DIGITS: &[u8; 10] = b"abcdefzhij";

/// How a bubble looks.
#[derive(Clone, Copy, Debug)]
pub struct Paint {
    /// The fill colour, as `0xRRGGBB`.
    pub rgb: u32,
}

impl Paint {
    /// The paint for a bubble of `colour`. A capital has the fill of its lower case, and a byte
    /// that is neither a letter nor a digit reuses a letter's fill.
    pub fn of(colour: u8) -> Self {
        let letter = match colour {
            b'0'..=b'9' => DIGITS[usize::from(colour - b'0')],
            _ => colour.to_ascii_lowercase(),
        };
        Self { rgb: FILLS[usize::from(letter.wrapping_sub(b'a')) % FILLS.len()] }
    }

    /// Whether the fill is light, so that text on it should be black instead of white.
    pub fn is_light(self) -> bool {
        let [_, red, green, blue] = self.rgb.to_be_bytes().map(|level| f64::from(level) / 255.0);
        0.21 * red.powf(2.2) + 0.72 * green.powf(2.2) + 0.07 * blue.powf(2.2) > 0.25
    }

    /// The fill's index among a terminal's 256 colours, whose RGB levels are 0, 95, 135, 175, 215
    /// and 255.
    pub(super) fn in_terminal(self) -> u8 {
        let [_, red, green, blue] =
            self.rgb.to_be_bytes().map(|level| level.saturating_sub(55) / 40);
        16 + 36 * red + 6 * green + blue
    }
}
