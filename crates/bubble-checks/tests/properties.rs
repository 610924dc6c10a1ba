//! The fuzz targets' properties on seeded random bytes. A fuzzer's input picks one configuration;
//! here each input gets all of them.

use std::collections::BTreeMap;

use arbitrary::{Arbitrary, Unstructured};
use bubble_checks::engines::{self, Answer, ENGINES, Question};
use bubble_checks::forms::{self, Typed};
use bubble_checks::game::{self, Event};
use bubble_checks::reader::{self, Way};
use bubble_checks::{LargeCase, SmallCase, flight, import, kit, moves};
use bubble_oracle::{Cell, Field};
use fastrand::Rng;

/// `count` values, each made from up to `longest` bytes.
fn samples<T: for<'a> Arbitrary<'a>>(count: u64, longest: usize) -> impl Iterator<Item = T> {
    (0..count).map(move |seed| {
        let mut rng = Rng::with_seed(seed);
        let mut bytes = vec![0; rng.usize(longest / 16..=longest)];
        rng.fill(&mut bytes);
        T::arbitrary(&mut Unstructured::new(&bytes)).unwrap()
    })
}

fn every_way(seed: usize) -> [Way; 4] {
    let mut rng = Rng::with_seed(seed as u64);
    let pieces = Way::Pieces([rng.u8(..60), rng.u8(..60)]);
    [Way::NoFastPath, Way::Pieces([0, 0]), pieces, Way::Fork(rng.u16(..))]
}

/// Checks every engine, and that enough of the boards pop, drop, and pass a word in width.
fn check_engines(cases: impl Iterator<Item = (Field, Cell)>, least: [usize; 3]) {
    let mut counts = [0; 3];
    for (field, shot) in cases {
        let [_, _, outcome] =
            Question::ALL.map(|question| engines::check(&field, shot, question, &ENGINES));
        let Answer::Outcome { popped, dropped } = outcome else { unreachable!() };
        let kinds = [!popped.is_empty(), !dropped.is_empty(), field.cols() > 64];
        counts.iter_mut().zip(kinds).for_each(|(count, is)| *count += usize::from(is));
    }
    assert!(counts.iter().zip(least).all(|(&count, least)| count >= least), "{counts:?}");
}

#[test]
fn every_engine_agrees_with_the_oracle_on_small_boards() {
    check_engines(samples(1500, 80).map(|SmallCase(field, shot)| (field, shot)), [700, 400, 50]);
}

#[test]
fn every_engine_agrees_with_the_oracle_on_large_boards() {
    let tiled = samples(200, 40).chain(samples(200, 3000));
    check_engines(tiled.map(|LargeCase(field, shot)| (field, shot)), [200, 150, 100]);
}

#[test]
fn mixed_forms_read_as_meant_and_slips_read_the_same_every_way() {
    let mut sizes = BTreeMap::new();
    for (seed, typed) in samples::<Typed>(4000, 80).enumerate() {
        forms::check(&typed, &every_way(seed));
        typed.sizes.iter().for_each(|&size| *sizes.entry(size).or_insert(0) += 1);
    }
    let (all, commonest) = (sizes.values().sum::<usize>(), sizes.values().max().unwrap());
    assert!(sizes.len() > 150 && 5 * commonest < all, "{sizes:?}");
}

/// Scraps of both formats in any order, perhaps cut inside a character.
fn noise(seed: usize) -> Vec<u8> {
    let level = "0 1 2 3 4 5 6 7\n- - - - - - -\n".repeat(1 + seed % 6);
    let words = [
        "2 2 1 1", "1", "0", "aa", "a", "E", " ", "\n", "\n", "\r", "-", "é", "\x1b", "\u{feff}",
        &level,
    ];
    let mut rng = Rng::with_seed(seed as u64);
    let text: String = (0..rng.usize(..30)).map(|_| rng.choice(words).unwrap()).collect();
    text.as_bytes()[..text.len().saturating_sub(rng.usize(..2))].to_vec()
}

#[test]
fn noise_reads_the_same_every_way() {
    (0..5000).for_each(|seed| reader::check(&noise(seed), &every_way(seed)));
}

#[test]
fn any_file_gives_safe_diagnostics_and_well_formed_pictures() {
    let files = samples::<Typed>(500, 80).map(|typed| typed.bytes()).chain((0..2000).map(noise));
    let puzzles: u64 = files.enumerate().map(|(n, file)| kit::check_file(&file, n as u8)).sum();
    assert!(puzzles > 600, "only {puzzles} puzzles were read");
}

#[test]
fn packs_and_boards_are_read_as_written_and_any_damage_is_described() {
    let faulty = samples(1500, 160).filter(bubble_checks::level_files::check).count();
    assert!((300..1000).contains(&faulty), "{faulty} files had a fault");
    (0..2000).for_each(|seed| _ = bubble_checks::level_files::check_bytes(&noise(seed)));
}

#[test]
fn any_colours_layout_and_title_give_well_formed_pictures() {
    samples(300, 100).for_each(|sketch| kit::check_sketch(&sketch));
}

#[test]
fn games_keep_step_with_the_oracle_and_survive_saving() {
    let events: Vec<Event> = samples(4000, 320).flat_map(|play| game::check(&play)).collect();
    use Event::*;
    let turns = [Pop, Drop, Ceiling, NewRow, ScrollDown, ScrollUp];
    let ends = [Win, GoalMet, Loss, OutOfShots, NothingToDeal, Revival, DamagedSaveLoaded];
    let specials = [Trigger, ChainReaction, Replacement, ReplacementDrops, SpecialShot];
    for kind in turns.into_iter().chain(ends).chain(specials) {
        let count = events.iter().filter(|&&event| event == kind).count();
        assert!(count >= 30, "{kind:?} came about only {count} times");
    }
}

#[test]
fn a_boards_moves_keep_step_with_the_oracle() {
    let pops: usize = samples(1000, 200).map(|moves| moves::check(&moves)).sum();
    assert!(pops > 800, "only {pops} shots popped");
}

#[test]
fn flights_agree_with_tiny_steps() {
    let compared: usize = samples(2000, 400).map(|shots| flight::check_shots(&shots)).sum();
    assert!(compared > 6000, "only {compared} of 8000 shots were compared");
}

#[test]
fn sweeps_agree_with_single_shots_even_through_narrow_gaps() {
    let widths = samples(600, 400).flat_map(|shots| flight::check_sweep(&shots));
    let narrow = widths.filter(|&width| width < 0.125).count();
    assert!(narrow >= 20, "only {narrow} windows were narrow");
}

#[test]
fn a_grid_in_any_form_is_imported_as_meant_or_refused_and_is_exported_again() {
    let (mut read, mut grids) = (0, 0);
    for (written, seed) in samples::<import::WrittenGrid>(1000, 60).zip(0..) {
        read += usize::from(import::check_written(&written));
        let mut rng = Rng::with_seed(seed);
        let damage = [(); 2].map(|()| [rng.u8(..), rng.u8(..)]);
        grids += import::check_damaged(&written, &damage, rng.u8(..));
        import::check_bytes(&noise(seed as usize), rng.u8(..));
    }
    assert!(read > 600 && grids > 100, "only {read} grids and {grids} damaged ones were read");
}
