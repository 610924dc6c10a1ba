#[cfg(unix)]
mod package;

use std::collections::BTreeSet;
use std::fs;
use std::path::Path;

use crate::*;

/// Each shape with its least size, and the hash of what seed 7 gives. These may never change.
const SHAPES: [(&str, &str, u64); 12] = [
    ("mixed", "2x2", 0x1e46_3730_eb13_3044),
    ("random", "2x2", 0x1c41_e1bf_c997_cc9e),
    ("game", "2x2", 0xa2c9_cd52_f5b5_b990),
    ("mono", "2x2", 0x43b2_43bb_eee7_e5c8),
    ("rainbow", "6x6", 0xb9f3_1a90_84de_dd5d),
    ("pair", "2x2", 0xf7e9_e22d_c555_4f30),
    ("triple", "2x2", 0x8c33_ee75_d39f_68bb),
    ("thread", "5x2", 0x1df9_2fd4_9806_0644),
    ("comb", "3x3", 0x877a_a8bd_38f5_a494),
    ("snake", "4x4", 0xc15a_4f69_fb01_ebcd),
    ("spiral", "5x6", 0xc303_e7ac_fc49_6547),
    ("maze", "3x3", 0xb661_7e6e_fad3_38c3),
];
const SUITE_HASH: u64 = 0xb892_5fdd_6095_78aa;

/// FNV-1a.
fn hash(text: &str) -> u64 {
    text.bytes().fold(0xcbf2_9ce4_8422_2325, |hash, byte| {
        (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3)
    })
}

fn generate(options: &[&str]) -> String {
    let done = run(&[&["gen"], options].concat(), "");
    assert_eq!((done.code, done.err.as_str()), (0, ""), "{options:?}");
    done.out
}

#[test]
fn a_seed_always_gives_the_same_bytes() {
    let hashes = SHAPES.map(|(shape, ..)| {
        let sized = |size: &[&str]| generate(&[&["--seed", "7", "--shape", shape], size].concat());
        hash(&(sized(&["--cases", "50"]) + &sized(&["--size", "100x100", "--cases", "1"])))
    });
    assert_eq!(hashes, SHAPES.map(|(.., hash)| hash));
    assert_ne!(generate(&["--seed", "7"]), generate(&["--seed", "8"]));
}

#[test]
fn every_shape_is_strictly_valid_at_every_extreme() {
    for (shape, least, _) in SHAPES {
        let (rows, cols) = least.split_once('x').unwrap();
        for size in [least, &format!("{rows}x100"), &format!("100x{cols}"), "9x11"] {
            let file = generate(&["--shape", shape, "--size", size, "--cases", "40"]);
            assert_eq!(run(&["validate", "--strict"], &file).code, 0, "{shape} {size}");
            assert_eq!(file.matches(&format!("\n{} ", size.replace('x', " "))).count(), 39);
        }
    }
}

#[test]
fn most_boards_pop_and_many_drop() {
    let out = run(&["solve", "--json"], generate(&["--cases", "500"])).out;
    assert!(
        out.matches(r#""popped":[["#).count() > 375 && out.matches(r#""dropped":[["#).count() > 175
    );
}

#[test]
fn what_cannot_be_met_is_exit_2() {
    for size in ["1x5", "5x101", "5", "0x0", "ax2"] {
        run(&["gen", "--size", size], "").assert_fails(2, "from 2 to 100");
    }
    run(&["gen", "--shape", "spiral", "--size", "5x5"], "").assert_fails(2, "at least 5x6");
    run(&["gen", "--shape", "blob"], "").assert_fails(2, "maze");
}

/// The suite's inputs and answers, in order.
pub fn suite() -> Vec<(String, String)> {
    let (_folder, path) = scratch("data");
    generate(&["--suite", &path]);
    tests_in(Path::new(&path))
}

fn tests_in(data: &Path) -> Vec<(String, String)> {
    let list = |group| fs::read_dir(data.join(group)).unwrap().map(|entry| entry.unwrap().path());
    let tests: BTreeSet<_> =
        list("sample").chain(list("secret")).map(|file| file.with_extension("")).collect();
    let read = |test: &Path, ending| fs::read_to_string(test.with_extension(ending)).unwrap();
    tests.iter().map(|test| (read(test, "in"), read(test, "ans"))).collect()
}

#[test]
fn the_suite_is_valid_wide_and_unchanging() {
    let suite = suite();
    assert_eq!(suite[0].0, SAMPLE);
    for (input, answers) in &suite {
        assert_eq!(run(&["validate", "--strict"], input).code, 0);
        assert_eq!(&run(&["solve"], input).out, answers);
    }
    // Later files may be added after these.
    let (inputs, answers): (String, String) = suite.into_iter().take(22).unzip();
    assert!(["\n100 100 ", "\n100 2 ", "\n2 100 "].iter().all(|header| inputs.contains(header)));
    assert!(('a'..='z').all(|colour| inputs.contains(colour)));
    assert!(answers.lines().any(|answer| answer == "9950"));
    assert_eq!(hash(&inputs), SUITE_HASH);
}

#[test]
fn the_suite_overwrites_nothing() {
    let (folder, path) = scratch("secret/02-small.ans");
    fs::create_dir(folder.path().join("secret")).unwrap();
    fs::write(&path, "mine").unwrap();
    run(&["gen", "--suite", folder.path().to_str().unwrap()], "")
        .assert_fails(2, "nothing was written");
    assert_eq!(fs::read_to_string(path).unwrap(), "mine");
    assert!(!folder.path().join("sample").exists());
}
