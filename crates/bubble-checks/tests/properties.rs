//! The fuzz targets' properties, on seeded random input.

use arbitrary::{Arbitrary, Unstructured};
use bubble_checks::{engines, flight, game, reader};

fn samples<T: for<'a> Arbitrary<'a>>(count: u64) -> impl Iterator<Item = T> {
    (0..count).map(|seed| {
        let mut bytes = [0; 256];
        fastrand::Rng::with_seed(seed).fill(&mut bytes);
        T::arbitrary(&mut Unstructured::new(&bytes)).unwrap()
    })
}

#[test]
fn every_engine_agrees_with_the_oracle() {
    let mut tally = engines::Tally::new();
    samples(1000).for_each(|puzzle| engines::check(&puzzle, &mut tally));
    println!("{tally}");
    assert!(tally.pop > 500 && tally.drop > 300 && tally.wide > 250, "{tally}");
}

#[test]
fn mixed_forms_read_as_meant_and_damage_reads_the_same_every_way() {
    samples(1000).for_each(|typed| reader::check_typed(&typed));
}

#[test]
fn noise_reads_the_same_every_way() {
    let level = "0 1 2 3 4 5 6 7\n- - - - - - -\n".repeat(5);
    let words =
        ["2 2 1 1", "1", "0", "aa", "a", "E", " ", "\n", "\n", "\r", "-", "é", "\u{feff}", &level];
    for seed in 0..5000 {
        let mut rng = fastrand::Rng::with_seed(seed);
        let text: String = (0..rng.usize(..30)).map(|_| rng.choice(words).unwrap()).collect();
        reader::check(&text.as_bytes()[..text.len().saturating_sub(rng.usize(..2))]);
    }
}

#[test]
fn games_keep_step_with_the_oracle() {
    let pops: usize = samples(1000).map(|game| game::check(&game)).sum();
    assert!(pops > 800, "only {pops} shots popped");
}

#[test]
fn flights_agree_with_tiny_steps() {
    let compared: usize = samples(2000).map(|range| flight::check_shots(&range)).sum();
    assert!(compared > 6000, "only {compared} of 8000 shots were compared");
}

#[test]
fn sweeps_agree_with_single_shots() {
    samples(300).for_each(|range| flight::check_sweep(&range));
}
