//! The random colours of a game.

/// A SplitMix64 generator. Saved games and replays rest on its stream, so that may never change.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Dealer {
    pub state: u64,
}

impl Dealer {
    /// One of `colours`, each as likely as any other.
    pub fn deal(&mut self, mut colours: impl Iterator<Item = u8> + Clone) -> Option<u8> {
        let index = (u128::from(self.next_word()) * colours.clone().count() as u128) >> 64;
        colours.nth(index as usize)
    }

    fn next_word(&mut self) -> u64 {
        self.state = self.state.wrapping_add(0x9e37_79b9_7f4a_7c15);
        let word = (self.state ^ self.state >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        let word = (word ^ word >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
        word ^ word >> 31
    }
}
