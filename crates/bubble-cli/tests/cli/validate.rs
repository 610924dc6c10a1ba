use crate::*;

fn places(done: &Run) -> Vec<&str> {
    done.err.lines().filter_map(|line| line.trim_start().strip_prefix("--> <stdin>:")).collect()
}

#[test]
fn a_valid_file_gets_a_summary() {
    let done = run(&["validate", "-", "testdata/levels.txt"], SAMPLE);
    let out =
        "<stdin>: valid, 4 cases, largest board 3x3, 3 pop\ntestdata/levels.txt: valid, 2 levels\n";
    assert_eq!(done, Run { code: 0, out: out.into(), err: String::new() });
}

#[test]
fn one_run_shows_every_fault() {
    let file = "3 3 1 1\nabE\nEE\nEcc\n3 3 3\naaa\n2 2 1 1\naa\n2 2 1 1\na.\na\n2 2 1 1\nEa\na\n2 2 2 1\naa\na\nbb\n2 2 1 1\nEa\na\n";
    let done = run(&["validate"], file);
    assert_eq!(places(&done), ["4:2", "5:1", "9:1", "10:2", "12:1", "18:1", "19:1"]);
    done.assert_fails(1, "case 1: 2 floating bubbles");
    done.assert_fails(1, "case 7: the shot is on an empty cell");
    done.assert_fails(1, "invalid: 7 faults");
}

#[test]
fn faults_past_twenty_are_counted() {
    let done = run(&["validate"], "2 2 1 1\naa\naa\n".repeat(100_000));
    assert_eq!(places(&done).len(), 20);
    done.assert_fails(1, "100000 faults, the first 20 shown");
}

#[test]
fn every_file_is_checked() {
    let done = run(&["validate", "-", "missing.in", "testdata/sample.in"], "2 2\n");
    done.assert_fails(2, "<stdin> is invalid");
    done.assert_fails(2, "cannot read missing.in");
    assert!(done.out.starts_with("testdata/sample.in: valid"));
}

#[test]
fn what_scanf_cannot_read_is_noted() {
    let utf16 = format!("\u{feff}{FIRST}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    let others = [
        format!("\u{feff}{FIRST}"),
        FIRST.replace(' ', ","),
        FIRST.replace("aa", "a a"),
        format!("{}{FIRST}", FIRST.trim_end()),
    ];
    for file in others.map(String::into_bytes).into_iter().chain([utf16]) {
        run(&["validate"], file).assert_fails(0, "`scanf`");
    }
    assert_eq!(run(&["validate"], FIRST.replace('\n', " \r\n\r\n")).err, "");
}

#[test]
fn kattis_is_strict_with_its_own_exit_codes() {
    let code = |file: &str| run(&["validate", "--judge", "kattis"], file).code;
    assert_eq!([SAMPLE, SAMPLE.trim_end(), ""].map(code), [42, 43, 43]);
}

#[test]
fn faults_in_levels_are_placed() {
    let levels = std::fs::read_to_string(root().join("testdata/levels.txt")).unwrap();
    let damaged = [
        (levels.replacen("0 0 1", "0 8 1", 1), "1:3"),
        (levels.replacen("0 4 1", "0 4 4 1", 1), "2:16"),
        (levels.replacen("- 5 5 - - 6 6 -\n", "- 5 5 - - 6 6 -\n\n", 1), "4:1"),
        (levels.replacen("- 2 -", "- - -", 1), "14:7"),
    ];
    for (file, place) in damaged {
        let done = run(&["validate"], file);
        assert_eq!((done.code, places(&done)), (1, vec![place]));
    }
    assert_eq!(
        run(
            &["validate"],
            format!("\u{feff}\r\n{}", levels.replace(' ', "\t").replace('\n', "\r\n"))
        )
        .code,
        0
    );
    assert_eq!(run(&["validate", "--strict"], levels).code, 1);
}
