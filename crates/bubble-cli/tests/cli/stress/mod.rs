mod processes;
mod report;
mod sources;
mod table;

use std::fs;
use std::sync::LazyLock;

use serde_json::json;

use crate::*;

const MISTAKES: [&str; 23] = [
    "square-grid",
    "eight-neighbours",
    "parity-swapped",
    "pops-pairs",
    "needs-four",
    "nothing-falls",
    "counts-small-group",
    "phantom-cell",
    "one-anchor",
    "corner-anchor",
    "empty-anchor",
    "through-empty",
    "never-climbs",
    "drops-only",
    "parity-ignored",
    "wrong-neighbour",
    "pops-any",
    "counts-empty",
    "one-colour-holds",
    "whole-colour",
    "neighbours-only",
    "state-leak",
    "first-case-only",
];

/// The interpreter itself, since a version manager's wrapper is slow to start.
static PYTHON: LazyLock<String> = LazyLock::new(|| {
    finish(Command::new("python3").args(["-c", "import sys; print(sys.executable)"]), "")
        .out
        .trim()
        .into()
});

fn flawed<'a>(flaws: &[&'a str]) -> Vec<&'a str> {
    [&[PYTHON.as_str(), "-S", "testdata/solutions/flawed.py"], flaws].concat()
}

/// The exit code and the object. No solution is to time out just because the machine is busy.
fn stress(options: &[&str], solution: &[&str]) -> (i32, Value) {
    let long_timeout: &[&str] =
        if options.contains(&"--timeout") { &[] } else { &["--timeout", "120"] };
    let options = &[options, long_timeout].concat()[..];
    let done =
        run(&[&["stress", "--seed", "1", "--json"], options, &["--"], solution].concat(), "");
    (done.code, done.objects().pop().unwrap_or_else(|| panic!("{done:?}")))
}

fn cells(found: &Value) -> usize {
    found["input"].as_str().unwrap().matches(char::is_alphabetic).count()
}

#[test]
#[ignore = "needs Python"]
fn each_mistake_is_shrunk_and_named() {
    for mistake in MISTAKES {
        let (code, found) = stress(&[], &flawed(&[mistake]));
        assert_eq!(
            (code, &found["verdict"], &found["mistakes"]),
            (1, &json!("wrong-answer"), &json!([mistake]))
        );
        let cases = if MISTAKES[21..].contains(&mistake) { 2 } else { 1 };
        assert!(
            cells(&found) <= 30 && found["expected"].as_array().unwrap().len() == cases,
            "{found}"
        );
        assert_eq!(run(&["validate", "--strict"], found["input"].as_str().unwrap()).code, 0);
    }
}

#[test]
#[ignore = "needs Python"]
fn variants_and_pairs_are_named() {
    let named = [
        ("phantom-bubble", "phantom-cell"),
        ("colour-counted", "whole-colour"),
        ("neighbours-counted", "neighbours-only"),
        ("empty-anchor popped-is-empty", "empty-anchor"),
        ("through-empty popped-is-empty", "through-empty"),
        ("needs-four nothing-falls", "needs-four nothing-falls"),
        ("parity-swapped corner-anchor", "corner-anchor parity-swapped"),
        ("first-case-only one-anchor", "first-case-only one-anchor"),
    ];
    for (flaws, names) in named {
        let (_, found) = stress(&[], &flawed(&flaws.split(' ').collect::<Vec<_>>()));
        let mut mistakes: Vec<String> = serde_json::from_value(found["mistakes"].clone()).unwrap();
        mistakes.sort();
        assert_eq!(mistakes.join(" "), names);
    }
}

#[test]
#[ignore = "needs Python"]
fn the_suites_secret_files_catch_each_mistake() {
    let secret = &generate::suite()[1..];
    for mistake in MISTAKES {
        let solution = flawed(&[mistake]);
        let answer = |input| {
            finish(Command::new(solution[0]).args(&solution[1..]).current_dir(root()), input)
        };
        let is_wrong = |(input, answers): &(String, String)| {
            let done = answer(input.clone());
            done.code == 0 && !done.out.split_whitespace().eq(answers.lines())
        };
        assert!(secret.iter().any(is_wrong), "{mistake}");
    }
}

#[test]
#[ignore = "needs Python"]
fn no_name_is_given_unless_sure() {
    let unknown = [
        flawed(&["seven-is-eight"]),
        flawed(&["needs-four", "one-anchor", "square-grid"]),
        vec!["echo", "3"],
        vec!["echo", "0"],
    ];
    for solution in unknown {
        let (_, found) = stress(&[], &solution);
        assert_eq!(
            (&found["verdict"], &found["mistakes"]),
            (&json!("wrong-answer"), &json!([])),
            "{solution:?}"
        );
    }
}

#[test]
#[ignore = "needs Python"]
fn a_right_solution_passes_and_a_picky_one_gets_notes() {
    let (code, found) = stress(&[], &flawed(&[]));
    assert_eq!((code, &found["verdict"], &found["notes"]), (0, &json!("ok"), &json!([])));
    let (code, found) = stress(&["--input", "testdata/smallest.in"], &flawed(&["picky"]));
    assert_eq!((code, found["notes"].as_array().unwrap().len()), (0, 3), "{found}");
}

#[test]
#[ignore = "needs Python"]
fn a_large_input_is_shrunk_and_saved() {
    let ((_folder, input), (_other, saved)) = (scratch("large.in"), scratch("small.in"));
    fs::write(
        &input,
        run(&["gen", "--shape", "thread", "--size", "100x100", "--cases", "2"], "").out,
    )
    .unwrap();
    let (_, found) = stress(&["--input", &input, "--save", &saved], &flawed(&["nothing-falls"]));
    assert!(cells(&found) <= 30, "{found}");
    assert_eq!(found["input"], fs::read_to_string(saved).unwrap());
}

/// right/bfs.py, with `old` replaced.
fn edited(old: &str, new: &str) -> String {
    let source = fs::read_to_string(root().join("testdata/solutions/right/bfs.py")).unwrap();
    assert!(source.contains(old), "{old}");
    source.replace(old, new)
}

#[track_caller]
fn assert_note(options: &[&str], solution: &[&str], phrase: &str) {
    let (code, found) = stress(options, solution);
    let notes = found["notes"].as_array().unwrap();
    let causes: Vec<&str> = notes
        .iter()
        .flat_map(Value::as_str)
        .filter(|note| !note.starts_with("shrinking"))
        .collect();
    assert!(code == 1 && matches!(causes[..], [note] if note.contains(phrase)), "{found}");
    assert_eq!(found["mistakes"], json!([]));
}

#[test]
#[ignore = "needs Python"]
fn trouble_with_reading_is_noted() {
    let edits = [
        ("while True:", "for _ in range(int(input())):", "count of cases"),
        ("except EOFError", "except ValueError", "answers every case, and then crashes"),
        ("            break", "            print('0' * 9999); continue", "then prints without end"),
        ("            break", "            print(0); break", "one number more"),
        ("            break", "            raise SystemExit(1)", "any exit status but 0"),
        ("except EOFError:", "except ValueError:\n            pass\n        if not h:", "zeros"),
        ("h - 1, w - 1)], grid[h - 1][w - 1]", "h, w)], grid[h][w]", "count from 0"),
        ("x < len(grid[y])", "x < len(grid[0])", "padded"),
        ("0 <= x <", "1 <= x <", "column on the left"),
        ("0 <= x <", "x <", "either side"),
        ("0 <= y <", "y <", "a step up from the top row"),
        ("x < len(grid[y])", "x < len(grid[y]) - (y % 2 == 0)", "column on the right"),
        ("y < len(grid) and", "y < len(grid) - 1 and", "row below"),
    ];
    for (old, new, phrase) in edits {
        assert_note(&[], &[&PYTHON, "-S", "-c", &edited(old, new)], phrase);
    }
}

#[test]
#[ignore = "needs Python"]
fn pythons_recursion_limit_gets_advice_that_works() {
    let source = fs::read_to_string(root().join("testdata/solutions/right/dfs.py")).unwrap();
    let with_limit = |call: &str| source.replace("sys.setrecursionlimit(100000)", call);
    let (_, found) = stress(&[], &[&PYTHON, "-S", "-c", &with_limit("")]);
    let advice = found["notes"][0].as_str().unwrap().split('`').nth(1).unwrap();
    assert_eq!(stress(&[], &[&PYTHON, "-S", "-c", &with_limit(advice)]).0, 0);
}

#[test]
fn a_loop_at_the_end_of_the_input_is_noted() {
    let script = r#"while :; do read -r line; done"#;
    assert_note(&["--timeout", "1"], &["sh", "-c", script], "even on an empty input");
}

/// The notes on right/dfs.cpp with `edits` made, built with `flags`.
fn notes_on_cpp(edits: &[(&str, &str)], flags: &str) -> String {
    let source = fs::read_to_string(root().join("testdata/solutions/right/dfs.cpp")).unwrap();
    let source = edits.iter().fold(source, |source, (old, new)| source.replace(old, new));
    let (_folder, program) = scratch("a.out");
    let mut compiler = Command::new("g++");
    compiler.args(flags.split(' ')).args(["-x", "c++", "-", "-o", &program]);
    assert_eq!(finish(&mut compiler, source).code, 0);
    stress(&["--input", "testdata/sample.in"], &[&program]).1["notes"].to_string()
}

#[test]
#[ignore = "needs g++"]
fn a_fault_leads_to_the_sanitizer_and_its_report() {
    let no_return = [("    return n;\n", "")];
    let advice = notes_on_cpp(&no_return, "-O2");
    let flags = advice.split('`').nth(1).expect(&advice);
    assert_eq!(flags, "-Wall -g -fsanitize=address,undefined");
    let report = notes_on_cpp(&no_return, flags);
    assert!(
        report.contains("sanitizer says: <stdin>:14:")
            && report.contains("without returning a value"),
        "{report}"
    );
    assert!(!report.contains("rebuild"), "{report}");

    let overrun = notes_on_cpp(&[("sizeof g", "sizeof g + H")], flags);
    assert!(overrun.contains("sanitizer says: global-buffer-overflow"), "{overrun}");
    let leak = [("memset(g,", "new int; memset(g,")];
    assert_eq!(notes_on_cpp(&leak, flags), "[]");
}

#[test]
fn trouble_before_any_answer_is_noted() {
    let (_folder, path) = scratch("solution");
    fs::write(&path, ": freopen in.txt").unwrap();
    assert_note(&[], &["sh", &path], "mentions `freopen`");
    assert_note(&[], &["true"], "never read standard input");
    assert!(!stress(&[], &["true"]).1["notes"].to_string().contains("freopen"));
    assert_note(&[], &["sh", "-c", "cat > /dev/null"], "read the input but printed nothing");
    assert_note(&[], &["yes"], "endless output");
}

#[test]
fn what_cannot_be_run_is_refused() {
    run(&["stress", "--", "./missing"], "").assert_fails(2, "cannot start `./missing`");
    run(&["stress", "--timeout", "NaN", "--", "true"], "").assert_fails(2, "seconds");
    run(&["stress", "--input", "testdata/broken-promises.in", "--", "true"], "")
        .assert_fails(1, "floating");
    run(&["stress", "--input", "-", "--", "true"], "").assert_fails(1, "no case");
}
