//! `design --place`.

use crate::*;

fn design(flags: &str) -> Run {
    let args = "design --bot casual --levels 2 --median 12".split(' ').chain(flags.split(' '));
    run(&args.collect::<Vec<_>>(), "")
}

#[test]
fn levels_get_their_specials_and_are_valid_and_on_target() {
    let made = design("--like testdata/specials.json --size 12x8 --place *=2-3 --place RG=5");
    assert_eq!(run(&["validate"], &made.out).code, 0, "{made:?}");
    let pack: Value = serde_json::from_str(&made.out).unwrap();
    let ratings =
        run(&["rate", "--json", "--bot", "casual", "--games", "200"], &made.out).objects();
    for index in 0..2 {
        let board = pack["levels"][index]["board"].to_string();
        let count = |cells: &[char]| board.matches(cells).count();
        assert!((2..=3).contains(&count(&['*'])), "{board}");
        assert_eq!((count(&['R', 'G']), count(&['=', 'W'])), (5, 0), "{board}");
        assert!("RG#%".chars().all(|cell| board.contains(cell)), "{board}");
        assert!(ratings[index]["median"].as_u64().unwrap().abs_diff(12) <= 2, "{ratings:?}");
    }
}

#[test]
fn a_placement_that_cannot_be_met_says_why() {
    for placement in ["#", "=3", "#=", "#=4-2", "#=x", ".=2", "#=99999"] {
        design(&format!("--stone # --place {placement}")).assert_fails(2, "as in '*=2-4'");
    }
    design("--place *=2").assert_fails(2, "cannot place `*`: it is not a stone or a special");
    design("--stone # --place #=2 --place #=3").assert_fails(2, "it has two counts");
    design("--like testdata/specials.json --palette gby --place R=2")
        .assert_fails(2, "not in the palette");
    design("--stone # --place #=500").assert_fails(1, "place fewer");
}
