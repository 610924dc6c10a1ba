//! A colour for each letter.

/// Far apart in the Oklab colour space, and all in the 256 colours that terminals share.
const FILLS: [u32; 26] = [
    0xd70000, 0x0087ff, 0x00af5f, 0xffd700, 0xaf5fd7, 0xff8700, 0x5fd7ff, 0xffafd7, 0x0000af,
    0x5f0000, 0x005f00, 0x00ff00, 0x870087, 0x5f00ff, 0x005f87, 0x878787, 0xff00af, 0xd7ffd7,
    0x875f00, 0x87d787, 0xaf8700, 0xd75f87, 0xff5fff, 0xafafaf, 0x00afd7, 0x008700,
];

/// How a bubble looks.
#[derive(Clone, Copy, Debug)]
pub struct Paint {
    /// Its fill, as `0xRRGGBB`.
    pub rgb: u32,
}

impl Paint {
    /// For a letter in either case, or a level's digit. Other bytes share the same fills.
    pub fn of(colour: u8) -> Self {
        let first = if colour.is_ascii_digit() { b'0' } else { b'a' };
        Self {
            rgb: FILLS[usize::from(colour.to_ascii_lowercase().wrapping_sub(first)) % FILLS.len()],
        }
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
