//! The text report.

use super::*;

/// Checks that it fits on a screen.
fn report(options: &[&str], solution: &[&str]) -> String {
    let call = [&["stress", "--seed", "1", "--timeout", "120"], options, &["--"], solution];
    let Run { code, out, .. } = run(&call.concat(), "");
    let is_narrow = out.lines().all(|line| line.chars().count() <= 100);
    assert!(code == 1 && is_narrow && out.lines().count() <= 60, "{out}");
    out
}

#[test]
fn a_crash_shows_its_status_and_both_ends_of_its_errors() {
    let script = r"read line; echo Error >&2; seq -s ' ' 999 >&2; seq 9999 >&2; printf 'last \033[2J' >&2; exit 3";
    let out = report(&[], &["sh", "-c", script]);
    assert!(out.contains("crash (exit status: 3) on this input"), "{out}");
    assert!(out.contains("error:\nError\n1 2 3") && out.contains("9999\nlast \\u{1b}[2J"), "{out}");
}

#[test]
fn a_solution_that_does_not_start_gets_no_board() {
    let out = report(&[], &["sh", "nosuch.sh"]);
    assert!(out.contains("did not start") && out.contains("nosuch.sh"), "{out}");
    assert!(!out.contains("expected") && !out.contains("Case 1"), "{out}");
}

#[test]
fn a_large_board_loses_its_picture_and_then_its_text() {
    let failing_at = |size: &str, header: &str| {
        let (_folder, input) = scratch("large.in");
        let file = run(&["gen", "--shape", "mono", "--size", size, "--cases", "1"], "").out;
        fs::write(&input, file).unwrap();
        report(&["--input", &input], &["sh", "-c", &format!("! grep -q '^{header} '")])
    };
    let wide = failing_at("2x100", "2 100");
    assert!(wide.contains("\n2 100 ") && !wide.contains("Case 1"), "{wide}");
    let tall = failing_at("100x100", "100 100");
    assert!(tall.contains("one 100x100 board") && tall.contains("--save FILE"), "{tall}");
}

#[test]
fn a_flood_of_output_is_cut_short() {
    report(&[], &["sh", "-c", "read line; yes 日本語 | tr -d '\n'"]);
    report(&[], &["yes", &"long".repeat(50)]);
}
