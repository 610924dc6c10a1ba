use crate::*;

#[test]
fn an_error_shows_the_place_the_cause_and_the_cure() {
    let expected = "\
error: case 2: row 2 has 3 cells, but should have 2
 --> <stdin>:6:3
  |
6 | bab
  |   ^ 1 too many
  = help: even rows hold W-1 cells, with no padding
";
    assert_eq!(run(&["solve"], format!("{FIRST}3 3 3 3\naaa\nbab\nbba\n")).err, expected);
}

#[test]
fn a_long_line_is_cut_around_the_caret() {
    let half = "a".repeat(5000);
    let done = run(&["solve"], format!("2 2 1 1\n{half}?{half}\n"));
    let (side, indent) = ("a".repeat(39), " ".repeat(43));
    done.assert_fails(
        1,
        &format!("<stdin>:2:5001\n  |\n2 | ...a{side}?{side}...\n  | {indent}^\n"),
    );
}

#[test]
fn control_characters_never_reach_the_terminal() {
    let runs = [
        run(&["solve"], "2 2 1 1\na\u{1b}]0;x\u{7}\u{9b}\u{202e}\n"),
        run(&["solve", "no\u{1b}[2J\u{9b}\rfile"], ""),
        run(&["render", "one", "two\u{7}\u{9b}"], ""),
    ];
    for done in runs {
        assert!(done.err.contains("\\u{9b}"), "{done:?}");
        assert!(
            !done.err.contains(|c: char| c != '\n' && c.is_control() || c == '\u{202e}'),
            "{done:?}"
        );
    }
}

#[cfg(unix)]
#[test]
fn a_file_name_stays_text() {
    let (_folder, path) = scratch("a\u{1b}[2J\nb.in");
    for file in [SAMPLE, "2 2\n"] {
        std::fs::write(&path, file).unwrap();
        let done = run(&["validate", "--color", "always", &path], "");
        assert!((done.out + &done.err).contains("a\\u{1b}[2J\\u{a}b.in"));
    }
}
