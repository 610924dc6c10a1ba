//! A level's name is an adjective and its subject, such as "Sleepy Owl".

use std::collections::BTreeSet;

use crate::rng::StableRng;

/// No adjective implies a colour or a difficulty, which might be untrue of the level.
const ADJECTIVES: &str = "Ancient Autumn Bright Candied Carnival Cheerful Clockwork Cosmic Curious \
    Dancing Dapper Distant Dreamy Drifting Enchanted Evening Fancy Festive Frosty Gleaming Glass \
    Grand Hidden Jolly Lofty Lost Lucky Marble Merry Midnight Misty Morning Northern Painted Paper \
    Playful Polished Proud Quiet Royal Secret Silken Sleepy Spring Starlit Summer Sunlit Swaying \
    Twilight Velvet Wandering Whispering Winter";

/// Returns a name for level `index` of a pack that is not in `taken`. The name ends in a number
/// only if every adjective has been used with `subject`.
pub fn unique(subject: &str, seed: u64, index: usize, taken: &BTreeSet<String>) -> String {
    let mut adjectives: Vec<&str> = ADJECTIVES.split(' ').collect();
    StableRng::new(seed, u64::MAX).shuffle(&mut adjectives);
    let first = index % adjectives.len();
    adjectives.rotate_left(first);
    let plain = adjectives.iter().map(|adjective| format!("{adjective} {subject}"));
    let numbered = (2..).map(|number| format!("{} {subject} {number}", adjectives[0]));
    plain.chain(numbered).find(|name| !taken.contains(name)).unwrap_or_default()
}
