//! The random colours of a game.

use crate::ColourSet;

/// A SplitMix64 generator. Saved games and replays depend on its output, so that must never change.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Dealer {
    pub state: u64,
}

impl Dealer {
    /// Picks one of `colours` uniformly at random.
    pub fn deal(&mut self, colours: ColourSet) -> Option<u8> {
        let index = (u128::from(self.next_word()) * colours.len() as u128) >> 64;
        colours.iter().nth(index as usize)
    }

    fn next_word(&mut self) -> u64 {
        self.state = self.state.wrapping_add(0x9e37_79b9_7f4a_7c15);
        let word = (self.state ^ self.state >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        let word = (word ^ word >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
        word ^ word >> 31
    }
}

#[cfg(test)]
mod tests {
    /// The low bits of a word hardly ever change a deal, so tests of whole games would miss an
    /// error there.
    #[test]
    fn the_words_are_those_of_splitmix64() {
        let mut dealer = super::Dealer { state: 0 };
        assert_eq!(dealer.next_word(), 0xe220_a839_7b1d_cdaf);
        assert_eq!(dealer.next_word(), 0x6e78_9e6a_a1b9_65f4);
    }
}
