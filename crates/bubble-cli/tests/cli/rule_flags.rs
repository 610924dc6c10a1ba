use crate::*;

const PACK: &str = r##"{"version": 1, "levels": [
    {"rules": {"may_swap": true, "redeal": true, "misses_only": true}, "board": ["6x4 equal", "r r g g"]},
    {"board": ["6x4 equal", "r r # ?"]}
]}"##;

#[test]
fn each_switch_has_an_opposite_and_the_last_one_counts() {
    for (flag, key) in [("swap", "may_swap"), ("redeal", "redeal"), ("misses-only", "misses_only")]
    {
        let (on, off) = (format!("--{flag}"), format!("--no-{flag}"));
        let is_on = |flags: &[&str]| {
            let rated = run(&[&["rate", "--case", "1", "--games", "0"], flags].concat(), PACK);
            assert_eq!(rated.code, 0, "{rated:?}");
            rated.out.contains(key)
        };
        assert!(is_on(&[]) && is_on(&[&off, &on]));
        assert!(!is_on(&[&off]) && !is_on(&[&on, &off]));
    }
}

#[test]
fn a_palette_of_words_is_refused() {
    for command in ["rate", "design", "validate"] {
        for words in ["red,green,blue", "red, blue", "red blue", "green"] {
            run(&[command, "--palette", words], PACK).assert_fails(2, "--palette");
        }
    }
    let render = |palette| run(&["render", "--random", "?", "--palette", palette], PACK).code;
    assert_eq!(["rgb", "r,g,b", "r, g, b,", "r g b", r"r\x07", "xy"].map(render), [0; 6]);
}

#[test]
fn a_colour_that_matches_no_level_is_an_error() {
    for command in ["rate", "render", "aim", "validate"] {
        for flag in ["--stone", "--random", "--palette"] {
            let message = format!("`{flag} X` matches no bubble");
            // `validate` points at the first cell that the palette leaves out.
            let has_own_message = (command, flag) == ("validate", "--palette");
            let message = if has_own_message { "not in the palette" } else { &message };
            run(&[command, flag, "X"], PACK).assert_fails(1, message);
        }
        run(&[command, "--stone", "#", "--stone", "X"], PACK).assert_fails(1, "`--stone X`");
    }
    let ice = r#"{"version": 1, "levels": [{"rules": {"specials": {"R": {"on": ["near"], "becomes": "r"}}},
        "board": ["6x4 equal", "R g g g"]}]}"#;
    assert_eq!(run(&["render", "--goal-collect", "r"], ice).code, 0);
    // The colour may be in a level that is not wanted.
    let first = run(&["render", "--case", "1", "--stone", "#"], PACK);
    assert!(first.code == 0 && !first.out.contains("Level 2"), "{first:?}");
}
