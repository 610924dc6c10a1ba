use std::fs;
use std::io::{BufRead, BufReader, Read, Write};
use std::sync::LazyLock;
use std::thread;

use crate::*;

/// About 2 MB, which is enough to start the threads.
static LARGE: LazyLock<String> =
    LazyLock::new(|| run(&["gen", "--cases", "1500"], "").out.repeat(8));

#[test]
fn both_engines_give_the_answers_in_testdata() {
    let files = fs::read_dir(root().join("testdata")).unwrap().map(|entry| entry.unwrap().path());
    let inputs: Vec<_> =
        files.filter(|path| path.extension().is_some_and(|ending| ending == "in")).collect();
    assert!(inputs.len() >= 7);
    for path in inputs {
        let answers = fs::read_to_string(path.with_extension("ans")).unwrap();
        for engine in ["fast", "bfs"] {
            let done = run(&["solve", "--engine", engine, path.to_str().unwrap()], "");
            assert_eq!((done.code, &done.out), (0, &answers), "{path:?}");
        }
    }
}

#[test]
fn files_are_solved_in_order() {
    assert_eq!(run(&["solve", "testdata/sample.in", "-"], FIRST).words(), "3 8 3 0 3");
}

#[test]
fn json_has_the_cells() {
    let done = run(&["solve", "--json"], SAMPLE);
    let lines: Vec<&str> = done.out.lines().collect();
    assert_eq!(
        lines[1],
        r#"{"case":2,"line":4,"total":8,"popped":[[1,1],[1,2],[1,3],[2,2],[3,3]],"dropped":[[2,1],[3,1],[3,2]]}"#
    );
    assert_eq!(lines[3], r#"{"case":4,"line":12,"total":0,"popped":[],"dropped":[]}"#);
    assert_eq!(run(&["solve", "--json", "--engine", "bfs"], SAMPLE), done);
}

#[test]
fn threads_change_neither_output_nor_errors() {
    let large = &*LARGE;
    let files = [
        (0, large.clone()),
        (0, large.replace('\n', "\r\n")),
        (0, large.replace('\n', " ")),
        (0, large.replace('\n', " \n").replace(" \n1", " \n\n\n \n1")),
        (0, large.replace('\n', " \r\n")),
        (0, format!("{large}2 2\n1 1\nAA\nA\n{}0 0 0 0\n", large.replace(' ', "\n"))),
        (1, format!("{large}3 3 1 1\naaa\nbab\nbba\n{large}")),
        (1, format!("{large}abc\n{large}")),
        (1, format!("7\n{large}")),
        (1, format!("{large}{}{FIRST}", "\n".repeat(1 << 21))),
    ];
    for (index, (code, file)) in files.iter().enumerate() {
        let format: &[&str] = if index % 2 == 1 { &["--json"] } else { &[] };
        let on = |threads| run(&[&["solve", "--threads", threads], format].concat(), file);
        let alone = on("1");
        assert!(
            alone.code == *code && alone.out.lines().count() >= 12_000,
            "file {index}: {}",
            alone.err
        );
        assert!(on("2") == alone && on("64") == alone, "file {index}");
    }
}

#[test]
fn an_answer_does_not_wait_for_the_end_of_input() {
    for before in ["", &LARGE] {
        let mut child = spawn(&["solve", "--threads", "3"]);
        let (mut stdin, stdout) = (child.stdin.take().unwrap(), child.stdout.take().unwrap());
        let text = format!("{before}3 3 3 3\r\naaa\r\nba\r\nbba\r");
        let writer = thread::spawn(move || stdin.write_all(text.as_bytes()).map(|()| stdin));
        let mut answers =
            BufReader::new(stdout).lines().skip(if before.is_empty() { 0 } else { 12_000 });
        assert_eq!(answers.next().unwrap().unwrap(), "8");

        // Nor does an error.
        let mut stdin = writer.join().unwrap().unwrap();
        stdin.write_all(b"\n30 3 1 1\naaa\na\n").unwrap();
        assert_eq!(child.wait().unwrap().code(), Some(1));
    }
}

#[test]
fn a_long_case_in_small_writes_is_answered_as_soon_as_it_ends() {
    let mut child = spawn(&["solve"]);
    let (mut stdin, stdout) = (child.stdin.take().unwrap(), child.stdout.take().unwrap());
    let mut answers = BufReader::new(stdout).lines();
    // The second round is past the size at which threads start.
    for blank_lines in [5_000, 600_000] {
        let case = format!("2 2 2 1\naa\n{}a  \n", "\n".repeat(blank_lines));
        case.as_bytes().chunks(64).for_each(|write| stdin.write_all(write).unwrap());
        assert_eq!(answers.next().unwrap().unwrap(), "3");
    }
    drop(stdin);
    assert!(child.wait().unwrap().success());
}

#[cfg(target_os = "linux")]
fn status_of(child: &Child, key: &str) -> u64 {
    let status = fs::read_to_string(format!("/proc/{}/status", child.id())).unwrap();
    let line = status.lines().find_map(|line| line.strip_prefix(key)).unwrap();
    line.split_whitespace().next().unwrap().parse().unwrap()
}

#[cfg(target_os = "linux")]
#[test]
fn memory_is_bounded_and_only_large_input_starts_threads() {
    let largest = fs::read(root().join("testdata/largest.in")).unwrap();
    for (copies, threads) in [(1, 1), (2000, 17)] {
        let mut child = spawn(&["solve", "--threads", "64"]);
        let mut stdin = child.stdin.take().unwrap();
        (0..copies).for_each(|_| stdin.write_all(&largest).unwrap());
        let mut answers = BufReader::new(child.stdout.take().unwrap()).lines();
        assert!(answers.nth(4 * copies - 1).is_some());
        assert_eq!(status_of(&child, "Threads:"), threads);
        assert!(status_of(&child, "VmHWM:") < 32_000);
        drop(stdin);
        assert!(child.wait().unwrap().success());
    }
}

#[test]
fn a_closed_pipe_is_quiet() {
    for args in [
        &["solve"][..],
        &["solve", "--json"],
        &["render"],
        &["render", "--format", "svg"],
        &["aim"],
    ] {
        let mut child = spawn(args);
        drop(child.stdout.take());
        child.stdin.take().unwrap().write_all(SAMPLE.as_bytes()).unwrap();
        let mut err = String::new();
        child.stderr.take().unwrap().read_to_string(&mut err).unwrap();
        assert_eq!((child.wait().unwrap().code(), err.as_str()), (Some(0), ""), "{args:?}");
    }
}

#[cfg(target_os = "linux")]
#[test]
fn a_full_disk_is_exit_2() {
    for args in [
        &["solve"][..],
        &["solve", "--json"],
        &["validate"],
        &["render"],
        &["aim"],
        &["gen"],
        &["man"],
    ] {
        let full = fs::File::create("/dev/full").unwrap();
        finish(command(args).stdout(full), SAMPLE).assert_fails(2, "cannot write");
    }
}

#[test]
fn a_wrong_call_is_exit_2() {
    run(&["solve", "missing.in"], "").assert_fails(2, "cannot read missing.in");
    run(&["solve", "testdata"], "").assert_fails(2, "cannot read testdata");
    run(&["solve", "--threads", "0"], "").assert_fails(2, "--threads");
}

#[test]
fn a_level_file_is_sent_to_aim() {
    run(&["solve", "testdata/levels.txt"], "").assert_fails(1, "bubble-cli aim");
}
