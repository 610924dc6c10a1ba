//! A level's name is an adjective and what its outline shows.

use std::collections::BTreeSet;

use crate::rng::StableRng;

/// None speaks of colour or difficulty, which might not be true of the level.
const ADJECTIVES: &str = "Ancient Autumn Bright Candied Carnival Cheerful Clockwork Cosmic Curious \
    Dancing Dapper Distant Dreamy Drifting Enchanted Evening Fancy Festive Frosty Gleaming Glass \
    Grand Hidden Jolly Lofty Lost Lucky Marble Merry Midnight Misty Morning Northern Painted Paper \
    Playful Polished Proud Quiet Royal Secret Silken Sleepy Spring Starlit Summer Sunlit Swaying \
    Twilight Velvet Wandering Whispering Winter";

/// The name of a pack's level `index`. It gets a number if it is `taken`.
pub fn unique(subject: &str, seed: u64, index: usize, taken: &BTreeSet<String>) -> String {
    let mut adjectives: Vec<&str> = ADJECTIVES.split(' ').collect();
    StableRng::new(seed, u64::MAX).shuffle(&mut adjectives);
    let plain = format!("{} {subject}", adjectives[index % adjectives.len()]);
    let numbered = (2..).map(|number| format!("{plain} {number}"));
    let mut names = std::iter::once(plain.clone()).chain(numbered);
    names.find(|name| !taken.contains(name)).unwrap_or_default()
}
