//! The random colours of a game.

use crate::{ColourSet, Specials};

/// A SplitMix64 generator. Saved games and replays depend on its output, so that must never change.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Dealer {
    pub state: u64,
}

impl Dealer {
    /// Picks one of `colours` uniformly at random.
    pub fn deal(&mut self, colours: ColourSet) -> Option<u8> {
        colours.iter().nth(self.below(colours.len()))
    }

    /// Picks one of `specials` by its chance, or none. If none has a chance, the generator is not
    /// advanced, so specials on the board do not change the deal.
    pub fn deal_special(&mut self, specials: &Specials) -> Option<u8> {
        if specials.total_chance() == 0 {
            return None;
        }
        let (percentile, mut total) = (self.below(100), 0);
        specials.iter().find_map(|(colour, special)| {
            total += usize::from(special.chance);
            (percentile < total).then_some(colour)
        })
    }

    fn below(&mut self, end: usize) -> usize {
        ((u128::from(self.next_word()) * end as u128) >> 64) as usize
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
