//! Level files as people write them.

use crate::*;

const LONG: &str = "4 4 1 1 2 2 3 3\n";
const SHORT: &str = " 4 4 5 5 6 6 7\n";

fn level(rows: usize) -> String {
    [LONG, SHORT].into_iter().cycle().take(rows).collect()
}

fn captions(done: &Run) -> Vec<&str> {
    done.out.lines().filter(|line| line.starts_with("Level")).collect()
}

#[test]
fn a_level_of_any_height_to_twelve_is_read_and_only_ten_rows_are_valid() {
    for rows in 1..=12 {
        let file = format!("{}\n{}", level(rows), level(10));
        let done = run(&["render"], &file);
        let first = format!("Level 1: {} bubbles", rows * 8 - rows / 2);
        assert_eq!((done.code, captions(&done)), (0, vec![first.as_str(), "Level 2: 75 bubbles"]));
        assert_eq!(done.err.matches("warning: level 1:").count(), usize::from(rows != 10));
        assert_eq!(run(&["validate"], &file).code, i32::from(rows != 10));
    }
}

#[test]
fn a_title_is_skipped_with_a_warning() {
    for title in ["My levels\n", "# World 1-1, 2026\n\n", "1\n", "Stufe f\u{fc}nf\r\n", "-----\n"] {
        let file = format!("{title}{}", level(10));
        let done = run(&["render"], &file);
        done.assert_fails(0, "starts with a title");
        assert_eq!(captions(&done), ["Level 1: 75 bubbles"], "{title}");
        run(&["validate"], &file).assert_fails(1, "invalid: 1 fault");
    }
}

#[test]
fn rows_need_no_spaces() {
    assert_eq!(run(&["render"], level(10).replace(' ', "")), run(&["render"], level(10)));
}

#[test]
fn damage_is_named_in_a_levels_own_terms() {
    let ten = level(10);
    let forms = [
        (format!("{}\n{SHORT}{}", level(3), level(6)), "4:1", "blank line inside"),
        (format!("{}\n{}", level(4), level(6)), "5:1", "a blank line ends a level"),
        (ten.replacen(" 3\n", "\n", 1), "1:14", "row 1 has 7 cells"),
        (ten.replacen(" 3\n", " 3 3\n", 1), "1:17", "row 1 has 9 cells"),
        (ten.replacen(" 7\n", " 7 -\n", 1), "2:16", "8 and 7 cells in turn"),
        (level(13), "13:1", "at most 12 rows"),
        (format!("{ten}\nLevel 2\n{ten}"), "12:1", "if this is a title"),
        (ten.replace(char::is_numeric, "-"), "1:1", "no bubble"),
    ];
    for (file, place, cause) in forms {
        let done = run(&["validate"], &file);
        done.assert_fails(1, &format!("<stdin>:{place}\n"));
        done.assert_fails(1, cause);
        assert!(!done.err.contains('W') && !done.err.contains("header"), "{}", done.err);
    }
}

#[test]
fn a_blank_line_is_one_fault() {
    let file = format!("{}\n{SHORT}{}\n{}", level(3), level(6), level(10));
    run(&["validate"], file).assert_fails(1, "invalid: 1 fault");
}

#[test]
fn a_fault_in_a_later_level_does_not_matter_to_one_that_is_picked() {
    assert_eq!(run(&["render", "--case", "1"], format!("{}\n{}", level(10), level(13))).err, "");
}

#[test]
fn a_title_that_only_resembles_another_format_is_still_a_title() {
    let two_levels = format!("{}\n{}", level(10), level(10));
    for title in ["{ my levels }", "[{1}]", "10x8 levels", "10x8 alternating"] {
        let done = run(&["render"], format!("{title}\n{two_levels}"));
        done.assert_fails(0, "starts with a title");
        assert_eq!(captions(&done).len(), 2, "{title}");
    }
    assert_eq!(run(&["solve"], format!("{{sample}}\n{FIRST}")).out, "3\n");
}

#[test]
fn a_grid_gets_one_message_which_names_import() {
    let grids = ["LIMIT 25\n1 1 2 2\n0 2 1 0\n", "r r g\n r g\n", r#"{"map":[[1,2],[1]]}"#];
    for (grid, command) in
        grids.iter().flat_map(|grid| ["validate", "rate", "solve"].map(|c| (grid, c)))
    {
        let done = run(&[command], grid);
        done.assert_fails(1, "`bubble-cli import`");
        assert_eq!((done.err.matches("-->").count(), done.err.contains("H W")), (1, false));
    }
}

#[test]
fn a_file_that_is_nearly_frozen_bubbles_gets_one_message_with_both_ways_on() {
    let forms = [
        (format!("My levels\nby me\n{}", level(10)), "1:1", "another game's grid"),
        (level(10).replace('3', "."), "1:13", "`-` for empty"),
    ];
    for (file, place, advice) in forms {
        let done = run(&["validate"], file);
        for part in
            [&format!("<stdin>:{place}\n"), advice, "`bubble-cli import`", "invalid: 1 fault"]
        {
            done.assert_fails(1, part);
        }
    }
}

#[test]
fn digits_with_commas_or_with_zeros_and_no_dash_are_another_games_grid() {
    let zeros = format!("{}{}", level(2), "0 0 0 0 0 0 0 0\n0 0 0 0 0 0 0\n".repeat(4));
    for command in ["render", "validate", "rate", "aim"] {
        for file in [zeros.clone(), level(10).replace("\n ", "\n").replace(' ', ",")] {
            let done = run(&[command], file);
            done.assert_fails(1, "`bubble-cli import`");
            assert_eq!(done.out, "");
        }
    }
    assert_eq!(run(&["render"], zeros.replacen('1', "-", 1)).err, "");
}

#[test]
fn validate_notes_what_the_game_would_misread() {
    let file = format!("{}\n{}", level(10), level(10));
    let utf16 = format!("\u{feff}{file}").encode_utf16().flat_map(u16::to_be_bytes).collect();
    let forms = [
        (file.replace(' ', "").into_bytes(), "no space between"),
        (format!("\u{feff}{file}").into_bytes(), "byte order mark"),
        (file.replace('\n', "\r").into_bytes(), "CR alone"),
        (utf16, "UTF-16"),
    ];
    for (form, cause) in forms {
        let done = run(&["validate"], form);
        done.assert_fails(0, cause);
        assert_eq!(done.err.matches("the game Frozen Bubble").count(), 1, "{}", done.err);
    }
    assert_eq!(run(&["validate"], file.replace('\n', "\r\n").replace(' ', "\t")).err, "");
}
