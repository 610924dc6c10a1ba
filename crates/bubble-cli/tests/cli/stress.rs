use std::fs;
use std::io::{BufRead, BufReader};
use std::sync::LazyLock;
use std::time::Duration;

use serde_json::json;

use crate::*;

const MISTAKES: [&str; 11] = [
    "square-grid",
    "eight-neighbours",
    "parity-swapped",
    "pops-pairs",
    "needs-four",
    "nothing-falls",
    "counts-small-group",
    "phantom-cell",
    "one-anchor",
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

/// The exit code and the object.
fn stress(options: &[&str], solution: &[&str]) -> (i32, Value) {
    let done =
        run(&[&["stress", "--seed", "1", "--json"], options, &["--"], solution].concat(), "");
    (done.code, done.objects().pop().unwrap_or_else(|| panic!("{done:?}")))
}

fn cells(found: &Value) -> usize {
    found["input"].as_str().unwrap().matches(char::is_alphabetic).count()
}

#[test]
fn each_mistake_is_shrunk_and_named() {
    for mistake in MISTAKES {
        let (code, found) = stress(&[], &flawed(&[mistake]));
        assert_eq!(
            (code, &found["verdict"], &found["likely"]),
            (1, &json!("wrong-answer"), &json!(mistake))
        );
        let cases = if MISTAKES[9..].contains(&mistake) { 2 } else { 1 };
        assert!(
            cells(&found) <= 30 && found["expected"].as_array().unwrap().len() == cases,
            "{found}"
        );
        assert_eq!(run(&["validate", "--strict"], found["input"].as_str().unwrap()).code, 0);
    }
}

#[test]
fn a_phantom_cell_is_named_also_when_the_search_passes_through_it() {
    assert_eq!(stress(&[], &flawed(&["phantom-bubble"])).1["likely"], "phantom-cell");
}

#[test]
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
fn no_name_is_given_unless_sure() {
    let unknown = [
        flawed(&["seven-is-eight"]),
        flawed(&["needs-four", "nothing-falls"]),
        flawed(&["first-case-only", "one-anchor"]),
        vec!["echo", "3"],
        vec!["echo", "0"],
    ];
    for solution in unknown {
        let (_, found) = stress(&[], &solution);
        assert_eq!(
            (&found["verdict"], &found["likely"]),
            (&json!("wrong-answer"), &Value::Null),
            "{solution:?}"
        );
    }
}

#[test]
fn a_right_solution_passes_and_a_picky_one_gets_notes() {
    let (code, found) = stress(&[], &flawed(&[]));
    assert_eq!((code, &found["verdict"], &found["notes"]), (0, &json!("ok"), &json!([])));
    let (code, found) = stress(&["--input", "testdata/smallest.in"], &flawed(&["picky"]));
    assert_eq!((code, found["notes"].as_array().unwrap().len()), (0, 3), "{found}");
}

#[test]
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

#[test]
fn a_crash_shows_its_status_and_the_end_of_its_errors() {
    let done = run(
        &["stress", "--", "sh", "-c", r"seq 100000 >&2; printf 'last \033[2J' >&2; exit 3"],
        "",
    );
    assert!(done.code == 1 && done.out.contains("crash (exit status: 3)"), "{done:?}");
    assert!(done.out.contains("100000\nlast \\u{1b}[2J") && done.out.len() < 1000, "{done:?}");
}

#[test]
fn a_stack_overflow_gets_a_hint() {
    let script = "import sys, runpy; sys.setrecursionlimit(40); sys.argv = ['', 'recursive']; runpy.run_path('testdata/solutions/flawed.py')";
    let (_, found) = stress(&[], &[&PYTHON, "-S", "-c", script]);
    assert!(
        found["verdict"] == "crash" && found["notes"].to_string().contains("recursive"),
        "{found}"
    );
}

#[test]
fn silence_and_floods_get_hints() {
    assert!(stress(&[], &["true"]).1["notes"].to_string().contains("reopening a file"));
    assert_eq!(stress(&[], &["sh", "-c", "grep -q ba && echo 1; true"]).1["notes"], json!([]));
    let (_, found) = stress(&[], &["yes"]);
    assert!(
        found["notes"].to_string().contains("endless output") && found.to_string().len() < 1000
    );
    assert_eq!(stress(&["--timeout", "0.2"], &["sh", "-c", "yes >&2"]).1["verdict"], "timeout");
}

/// A solution that leaves a child, and notes the child's number in `path`.
fn parent_of_a_sleeper(path: &str) -> [&str; 4] {
    ["sh", "-c", r#"sleep 600 & echo $! >> "$0"; wait"#, path]
}

fn wait_until(what: &str, is_so: impl Fn() -> bool) {
    let came = (0..2000).any(|_| {
        std::thread::sleep(Duration::from_millis(10));
        is_so()
    });
    assert!(came, "{what}");
}

fn assert_all_killed(path: &str) {
    for pid in fs::read_to_string(path).unwrap().lines() {
        let state = || finish(Command::new("ps").args(["-o", "stat=", "-p", pid]), "").out;
        wait_until("the child lives on", || !state().trim().starts_with(['S', 'R']));
    }
}

#[test]
fn a_timeout_kills_the_whole_group() {
    let (_folder, path) = scratch("pids");
    let (code, found) = stress(&["--timeout", "0.3"], &parent_of_a_sleeper(&path));
    assert_eq!((code, &found["verdict"]), (1, &json!("timeout")));
    assert_all_killed(&path);
}

#[test]
fn ctrl_c_kills_the_whole_group() {
    let (_folder, path) = scratch("pids");
    let mut child =
        spawn(&[&["stress", "--timeout", "600", "--"], &parent_of_a_sleeper(&path)[..]].concat());
    let first = BufReader::new(child.stdout.take().unwrap()).lines().next().unwrap().unwrap();
    assert!(first.starts_with("seed "));
    wait_until("the solution never starts", || fs::read(&path).is_ok_and(|pids| !pids.is_empty()));
    finish(Command::new("kill").args(["-INT", &child.id().to_string()]), "");
    assert_eq!(child.wait().unwrap().code(), Some(130));
    assert_all_killed(&path);
}

#[test]
fn what_cannot_be_run_is_refused() {
    run(&["stress", "--", "./missing"], "").assert_fails(2, "cannot start `./missing`");
    run(&["stress", "--timeout", "NaN", "--", "true"], "").assert_fails(2, "seconds");
    run(&["stress", "--input", "testdata/broken-promises.in", "--", "true"], "")
        .assert_fails(1, "floating");
    run(&["stress", "--input", "-", "--", "true"], "").assert_fails(1, "no case");
}
