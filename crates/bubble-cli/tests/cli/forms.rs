//! Files as people write them. `bubble-checks` tests the accepted forms in combination.

use std::io::Write;

use crate::*;

const ANSWERS: &str = "3 8 3 0";

fn utf16(text: &str, to_bytes: fn(u16) -> [u8; 2]) -> Vec<u8> {
    format!("\u{feff}{text}").encode_utf16().flat_map(to_bytes).collect()
}

/// The exit codes of `validate` and `validate --strict`.
fn verdicts(file: &[u8]) -> [i32; 2] {
    [run(&["validate"], file).code, run(&["validate", "--strict"], file).code]
}

#[test]
fn canonical_files_are_strictly_valid() {
    for file in [SAMPLE, "2 2 2 1\nee\ne\n", "2 2 1 1\neE\ne\n"] {
        assert_eq!(verdicts(file.as_bytes()), [0, 0]);
    }
}

#[test]
fn other_spellings_are_read_in_silence() {
    let crlf = SAMPLE.replace('\n', "\r\n");
    let line_ends =
        ["\r\n", "\r", "\n\n", "  \n", " ", "\r\r\n"].map(|end| SAMPLE.replace('\n', end));
    let gaps = ["\t", "\u{a0}", ",", "; ", "\n", " 0"].map(|gap| SAMPLE.replace(' ', gap));
    let others = [
        format!("\u{feff}{SAMPLE}"),
        SAMPLE.trim_end().into(),
        format!("```\n{SAMPLE}```\n"),
        SAMPLE.replace("3 3 3", "\u{feff}3 3 3"),
    ];
    let files = line_ends.into_iter().chain(gaps).chain(others).map(String::into_bytes);
    let whole = files.chain([utf16(&crlf, u16::to_le_bytes), utf16(&crlf, u16::to_be_bytes)]);
    let one_case = [
        "3 3 3 3\na a a\n b a\nb b a\n",
        "3,3,3,3\r\na,a,a,\r\nb,a,,\r\nb,b,a,\r\n",
        "\"3\",\"3\",\"3\",\"3\"\n\"aaa\"\n\"ba\"\n\"bba\"\n",
        "3 3\n3 3\naaa\nba\nbba\n",
        "3 3 3 3 a a a\nba bba\n",
    ];
    for (file, answers) in
        whole.map(|file| (file, ANSWERS)).chain(one_case.map(|file| (file.into(), "8")))
    {
        let (done, shown) = (run(&["solve"], &file), String::from_utf8_lossy(&file));
        assert_eq!(
            (done.code, done.words().as_str(), done.err.as_str()),
            (0, answers, ""),
            "{shown:?}"
        );
        assert_eq!(verdicts(&file), [0, 1], "{shown:?}");
    }
}

#[test]
fn doubtful_files_are_answered_with_one_warning() {
    let forms = [
        (format!("Sample Input\n{SAMPLE}"), ANSWERS, "title"),
        (format!("Sample Input{SAMPLE}"), ANSWERS, "title"),
        (format!("# HDU 1547:\n\n{SAMPLE}"), ANSWERS, "title"),
        (format!("4\n{SAMPLE}"), ANSWERS, "count"),
        (format!("4\n{}", SAMPLE.replace(' ', "\n")), ANSWERS, "count"),
        (SAMPLE.replace('\n', ""), ANSWERS, "one word"),
        (SAMPLE.to_uppercase(), ANSWERS, "`E` was read as empty"),
        (format!("{SAMPLE}0 0 0 0\n"), ANSWERS, "0 0 0 0"),
        ("3 3 3 1\nabc\nEE\nEEE\n".repeat(2), "0 0", "empty cell"),
        ("1 3 1 1\naaa\n".repeat(2), "3 3", "one row"),
        (String::new(), "", "no case"),
    ];
    for (file, answers, warning) in forms {
        let done = run(&["solve"], &file);
        done.assert_fails(0, warning);
        assert_eq!(
            (done.words().as_str(), done.err.matches("warning:").count()),
            (answers, 1),
            "{file:?}"
        );
        assert_eq!(verdicts(file.as_bytes()), [1, 1], "{file:?}");
    }
}

#[test]
fn damage_is_refused_at_its_place_after_the_answers_before_it() {
    let too_wide = format!("2 101 1 1\n{}\n{}\n", "a".repeat(101), "a".repeat(100));
    let forms = [
        ("3 3 3 3\naaa\nba\nbb\n2 2 2 1\n", "7:3", "row 3 has 2 cells"),
        ("3 3 3 3\naaaa\nba\nbba\n", "5:4", "row 1 has 4 cells"),
        ("3 3 3 3\naaa\nbaE\nbba\n", "6:3", "no padding"),
        ("3 3 3 3\na a a\nb a E\nb b a\n", "6:5", "no padding"),
        ("3 3 3 3\naa\naba\nbba\n", "5:3", "row 1 has 2 cells"),
        ("3 3 3 3\naaababba\n", "5:4", "row 1 has 8 cells"),
        ("3 2 1 1\na a\na b c\n", "6:3", "row 2 has 3 cells"),
        ("3 3 1 1\naaa\nba\n2 2 2 1\n", "7:1", "row 3 of 3 is missing"),
        ("3 3 1 1\naaa\nba", "6:3", "row 3 of 3 is missing"),
        ("bb\n", "4:1", "the answer before it may be wrong"),
        ("Sample Output\n3\n", "4:1", "looks like a label"),
        ("2\u{3000}2 1 1\n", "4:2", "plain space"),
        ("2. 2 2 1 1\n", "4:2", "four numbers and nothing else"),
        ("2 2 2 1 aa a bb\n", "4:14", "extra row"),
        ("3 3 3\naaa\nba\nbba\n", "4:1", "four numbers"),
        ("3 3 3 3 3\naaa\nba\nbba\n", "4:1", "four numbers"),
        ("3\n3 3 3\naaa\nba\nbba\n", "4:1", "four numbers"),
        ("3 3 -1 1\naaa\nba\nbba\n", "4:5", "no sign"),
        ("18446744073709551619 3 1 1\naaa\nba\nbba\n", "4:1", "height"),
        (&too_wide, "4:3", "width"),
        ("3 3 0 0\naaa\nba\nbba\n", "4:5", "count from 1"),
        ("3 3 2 3\naaa\nba\nbba\n", "4:7", "columns are 1 to 2"),
        ("0 0 0 0\n2 2 2 1\n", "4:1", "not the last thing"),
        ("3 3 1 1\naaa\n.a\nbba\n", "6:1", "`E` for empty"),
        ("3 3 1 1\naaa\nb\u{430}\nbba\n", "6:2", "U+0430"),
        ("3 3 1 1\naaa\nbA\nbba\n", "6:2", "both `A` and `a`"),
        ("3 3 1 1\nAAA\nba\nbba\n", "6:2", "both `A` and `a`"),
    ];
    for (damage, place, cause) in forms {
        let file = format!("{FIRST}{damage}");
        let done = run(&["solve"], &file);
        done.assert_fails(1, &format!("<stdin>:{place}\n"));
        done.assert_fails(1, cause);
        assert_eq!((done.out.as_str(), verdicts(file.as_bytes())), ("3\n", [1, 1]), "{file:?}");
    }
}

#[test]
fn a_wrong_count_is_given_last_at_its_own_line() {
    let done = run(&["solve"], format!("5\n{SAMPLE}"));
    done.assert_fails(1, "has 4 cases\n --> <stdin>:1:1\n  |\n1 | 5\n");
    assert_eq!(done.words(), ANSWERS);
}

#[test]
fn text_that_is_no_title_is_refused() {
    for file in [
        "hello\n".into(),
        format!("aa\na\n{FIRST}"),
        format!("-{FIRST}"),
        format!("Case 1 of 4\n{FIRST}"),
    ] {
        let done = run(&["solve"], &file);
        assert_eq!((done.code, done.out.as_str()), (1, ""), "{file:?}");
    }
}

#[test]
fn endless_input_that_completes_no_case_is_refused() {
    let mut noise = vec![0; 1 << 16];
    fastrand::Rng::with_seed(1).fill(&mut noise);
    for command in ["solve", "validate", "render"] {
        for (start, unit) in [
            ("", &b"a"[..]),
            (FIRST, b"\n"),
            ("", b"9"),
            ("2 2 1 1\n", b"a "),
            ("", b"\0"),
            (FIRST, &noise),
        ] {
            let mut child = spawn(&[command]);
            let mut stdin = child.stdin.take().unwrap();
            stdin.write_all(start.as_bytes()).unwrap();
            let block = unit.repeat((1 << 16) / unit.len());
            assert!(
                (0..64).any(|_| stdin.write_all(&block).is_err()),
                "{command} read on past 4 MiB"
            );
            assert_eq!(child.wait().unwrap().code(), Some(1));
        }
    }
}
