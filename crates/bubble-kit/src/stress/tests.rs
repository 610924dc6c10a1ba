//! The whole test, on solutions that run in this process and take no real time.

use std::cell::Cell;
use std::time::Duration;

use bubble_core::Pos;

use super::model::{Model, VARIANTS};
use super::*;
use crate::Puzzle;
use crate::generate::{Shape, suite};
use crate::rng::StableRng;

const TIMEOUT: Duration = Duration::from_secs(5);

/// What a fake solution has done so far.
#[derive(Default)]
struct Process {
    stdout: String,
    stderr: &'static str,
    code: i32,
    fault: Option<NativeCrash>,
    seconds: f64,
}

impl Process {
    fn print(&mut self, answer: impl ToString) {
        self.stdout += &(answer.to_string() + "\n");
    }
}

/// Calls `solve` on each case. Input that is not canonical makes it crash.
struct Fake<F> {
    solve: F,
    now: Cell<Duration>,
    runs_left: Cell<usize>,
}

fn parse(input: &str) -> Option<Vec<Puzzle>> {
    let (mut lines, mut cases) = (input.lines(), Vec::new());
    while let Some(header) = lines.next() {
        let numbers: Vec<usize> = header.split(' ').flat_map(str::parse).collect();
        let [rows, cols, row, col] = numbers.try_into().ok()?;
        let text: Vec<&str> = lines.by_ref().take(rows).collect();
        let colour = |pos: Pos| {
            text.get(pos.row)?.as_bytes().get(pos.col).copied().filter(u8::is_ascii_lowercase)
        };
        let shot = Pos::new(row.checked_sub(1)?, col.checked_sub(1)?);
        cases.push(Puzzle::case(rows, cols, shot, colour).ok()?);
    }
    Some(cases)
}

impl<F: Fn(&Puzzle, &mut Process)> Runner for Fake<F> {
    type Error = ();

    fn run(&self, input: &str, timeout: Duration, _: usize) -> Result<Execution, ()> {
        self.runs_left.set(self.runs_left.get().checked_sub(1).ok_or(())?);
        let cases = parse(input);
        let mut process = Process { code: cases.is_none().into(), ..Process::default() };
        for case in cases.iter().flatten() {
            if process.code == 0 {
                (self.solve)(case, &mut process);
            }
        }
        let took = Duration::from_secs_f64(process.seconds);
        self.now.update(|now| now + took.min(timeout));
        let (ending, stdout) = match took > timeout {
            true => (Termination::TimedOut, Vec::new()),
            false => {
                let status = process.code.to_string();
                (
                    Termination::Exited { code: Some(process.code), status, fault: process.fault },
                    process.stdout.into(),
                )
            }
        };
        Ok(Execution { ending, has_read: true, stdout, stderr: process.stderr.into() })
    }

    fn timeout(&self) -> Duration {
        TIMEOUT
    }

    fn now(&self) -> Duration {
        self.now.get()
    }

    fn mentions(&self, _: &str) -> bool {
        false
    }
}

/// The findings after at most `runs` runs, and the time that they took.
fn interrupted(runs: usize, solve: impl Fn(&Puzzle, &mut Process)) -> (Findings, Duration) {
    let fake = Fake { solve, now: Cell::default(), runs_left: Cell::new(runs) };
    let files = [(String::new(), suite::sample())].into_iter().chain(suite::secret(1));
    let mut findings = Findings::default();
    assert_eq!(findings.investigate(&fake, files, 1).is_ok(), runs == usize::MAX);
    (findings, fake.now())
}

fn investigate(solve: impl Fn(&Puzzle, &mut Process)) -> Findings {
    interrupted(usize::MAX, solve).0
}

/// Checks that the only cause given is a note with `phrase`, and gives the failure.
#[track_caller]
fn assert_note(findings: Findings, phrase: &str) -> Trial {
    let (mistakes, notes) = (&findings.mistakes, &findings.notes);
    assert!(
        mistakes.is_empty() && notes.len() == 1 && notes[0].contains(phrase),
        "{mistakes:?} {notes:?}"
    );
    findings.failure.unwrap()
}

fn sizes(failure: &Trial) -> Vec<(usize, usize)> {
    failure.cases.iter().map(|case| (case.grid().rows(), case.grid().cols())).collect()
}

fn group(case: &Puzzle) -> usize {
    case.board().group(case.shot()).count()
}

fn model_of(mistake: Mistake) -> Model {
    Model::RIGHT.with(VARIANTS.into_iter().find(|variant| variant.0 == mistake).unwrap())
}

#[test]
fn the_model_without_flaws_is_right() {
    assert!(suite::fresh(1).iter().all(|case| Model::RIGHT.answer(case) == case.answer() as i64));
}

#[test]
fn every_flaw_is_caught_by_the_suite_and_told_from_the_others() {
    for variant in VARIANTS {
        let found =
            investigate(|case, process| process.print(Model::RIGHT.with(variant).answer(case)));
        assert_eq!((found.mistakes, found.notes), (vec![variant.0], vec![]));
        assert!(found.failure.unwrap().bubbles() <= 20, "{:?}", variant.0);
    }
}

/// This is the README's example.
#[test]
fn a_plain_wrong_answer_shrinks_the_same_on_a_slow_machine() {
    let [fast, slow] = [0.0, 4.0].map(|seconds| {
        investigate(|case, process| {
            process.seconds = seconds;
            process.print(model_of(Mistake::OneAnchor).answer(case));
        })
    });
    assert_eq!((slow.failure.unwrap().cases, slow.notes), (fast.failure.unwrap().cases, vec![]));
}

#[test]
fn an_array_of_100_is_not_taken_for_a_leak() {
    // Row 100 lies outside the array, and spoils the case after it.
    let found = investigate(|case, process| {
        process.print(case.answer() + usize::from(process.stderr == "overrun"));
        process.stderr = if case.grid().rows() == 100 { "overrun" } else { "" };
    });
    assert_eq!(sizes(&assert_note(found, "when H or W is 100")), [(100, 2), (2, 2)]);
}

#[test]
fn a_short_array_is_told_from_a_short_queue() {
    let crashes_if = |is_too_large: fn(&Puzzle) -> bool| {
        investigate(|case, process| {
            process.code = is_too_large(case).into();
            process.print(case.answer());
        })
    };
    assert_note(crashes_if(|case| case.grid().cols() > 50), "when H or W is 51;");
    let failure =
        assert_note(crashes_if(|case| group(case) > 1005), "the smallest failure found has");
    assert!(failure.bubbles() < 1100);
}

#[test]
fn a_long_path_shrinks_as_a_shape() {
    // It fails only where one winding path fills much of the board, which any cut breaks.
    let is_winding = |case: &Puzzle| {
        let (board, grid) = (case.board(), case.grid());
        let is_link = |&pos: &Pos| {
            grid.neighbours(pos).filter(|&next| board.get(next).is_some()).count() == 2
        };
        grid.rows() == grid.cols() && case.bubbles().filter(is_link).count() > 100
    };
    let snake = Shape::Snake.make(&mut StableRng::new(1, 1), 100..=100, 100..=100).unwrap();
    let solve = |case: &Puzzle, process: &mut Process| process.code = is_winding(case).into();
    let fake = Fake { solve, now: Cell::default(), runs_left: Cell::new(usize::MAX) };
    let mut failure = Trial::run(&fake, vec![snake]).unwrap();
    assert_eq!(shrink::failure(&fake, &mut failure, 1), Ok(true));
    assert!(
        failure.verdict == Verdict::Crash && sizes(&failure)[0].0 <= 20,
        "{:?}",
        sizes(&failure)
    );
}

#[test]
fn a_crash_is_put_down_to_popping_only_if_every_pop_crashes() {
    let crashes_if = |is_fatal: fn(usize) -> bool| {
        investigate(|case, process| {
            process.code = is_fatal(case.answer()).into();
            process.print(case.answer());
        })
    };
    assert_note(crashes_if(|answer| answer > 0), "right where nothing pops");
    assert_eq!(crashes_if(|answer| answer == 3).notes, [""; 0]);
}

#[test]
fn deep_recursion_is_told_from_endless_recursion() {
    for (depth, phrase) in [(1000, "9,950 calls deep"), (1, "ran out on only 2 bubbles")] {
        let found = investigate(|case, process| match group(case) > depth {
            true => (process.code, process.stderr) = (0, "Exception in thread: StackOverflowError"),
            false => process.print(case.answer()),
        });
        assert_note(found, phrase);
    }
}

#[test]
fn slowness_is_shown_on_a_board_that_takes_the_whole_timeout() {
    let slow = |seconds: fn(f64) -> f64, phrase| {
        let (found, took) = interrupted(usize::MAX, |case, process| {
            process.seconds += seconds(group(case) as f64);
            process.print(case.answer());
        });
        assert!(took < Duration::from_secs(45), "{took:?}");
        let notes = found.notes.into_iter().filter(|note| !note.starts_with("shrinking")).collect();
        let failure = assert_note(Findings { notes, ..found }, phrase);
        let seconds: f64 = failure.cases.iter().map(|case| seconds(group(case) as f64)).sum();
        assert!(seconds > TIMEOUT.as_secs_f64());
        sizes(&failure)
    };
    let exponential =
        slow(|cells| 2f64.powf(cells.sqrt().min(50.0)) * 1e-8, "finishes on the sample, and one");
    assert!(exponential[0].0 * exponential[0].1 <= 1600, "{exponential:?}");
    assert_eq!(slow(|cells| cells * cells * 4e-8, "one 100x100 board takes it 3.96 s").len(), 2);
    let endless = slow(|cells| if cells == 7.0 { 1e6 } else { 0.0 }, "times out on only 7 bubbles");
    assert!(endless[0].0 * endless[0].1 <= 12, "{endless:?}");
}

#[test]
fn shrinking_says_when_it_ran_out_of_time() {
    let found = investigate(|case, process| {
        (process.seconds, process.code) = (2.0, (group(case) > 1005).into());
        process.print(case.answer());
    });
    assert!(found.notes.last().unwrap().contains("ran out of time"), "{:?}", found.notes);
}

#[test]
fn an_interrupted_test_keeps_its_smallest_failure() {
    let bubbles = [2, 4, 6].map(|runs| {
        let model = model_of(Mistake::NeverClimbs);
        let (found, _) = interrupted(runs + 1, |case, process| process.print(model.answer(case)));
        assert!(found.mistakes.is_empty());
        found.failure.unwrap().bubbles()
    });
    assert!(bubbles[0] > bubbles[2] && bubbles.iter().rev().is_sorted(), "{bubbles:?}");
}

#[test]
fn trouble_with_printing_is_noted() {
    type Print = fn(usize) -> String;
    let printers: [(Print, &str); 5] = [
        (|answer| format!("group 1\n{answer}\n"), "not answers, such as `group`"),
        (|answer| format!("{answer}"), "run together"),
        (|answer| format!("17\n{answer}\n"), "other numbers"),
        (|answer| if answer == 0 { String::new() } else { format!("{answer}\n") }, "no answer"),
        (|_| String::new(), "read the input but printed nothing"),
    ];
    for (print, phrase) in printers {
        assert_note(investigate(|case, process| process.stdout += &print(case.answer())), phrase);
    }
}

#[test]
fn wrong_answers_with_no_name_get_a_note_only_if_they_have_a_pattern() {
    type Solve = fn(&Puzzle) -> usize;
    let solutions: [(Solve, &str); 4] = [
        (|case| case.answer().max(1), "only where the group has fewer than three"),
        (|case| case.answer().min(group(case) + 1), "right wherever nothing drops, and too low"),
        (|case| case.answer().pow(2), "more than all the board's bubbles"),
        (
            |case| {
                case.answer() + case.bubbles().filter(|&pos| case.get(pos) == Some(b'z')).count()
            },
            "renamed",
        ),
    ];
    for (solve, phrase) in solutions {
        assert_note(investigate(|case, process| process.print(solve(case))), phrase);
    }
    assert_note(investigate(|_, process| process.print(0)), "always prints 0");
    let pops = |count: fn(&Puzzle) -> usize| {
        investigate(|case, process| process.print(if group(case) < 3 { 0 } else { count(case) }))
    };
    assert_note(
        pops(|case| case.answer() - 1 - case.answer() % 2),
        "0 exactly where nothing pops, but is too low",
    );
    assert_note(pops(|case| case.answer() * (group(case) % 2)), "0 for some groups");
    let pairs = investigate(|case, process| process.print(group(case) - group(case) % 2));
    assert_note(pairs, "does not print 0 for some groups of one or two");
    // Too few boards have this answer for them to show a pattern.
    let rare = pops(|case| if case.answer() == 12 { 11 } else { case.answer() });
    assert!(rare.failure.is_some());
    assert_eq!((rare.mistakes, rare.notes), (vec![], vec![]));
}

#[test]
fn only_the_last_answer_is_not_taken_for_only_the_first() {
    let found = investigate(|case, process| process.stdout = case.answer().to_string());
    assert_eq!(found.mistakes, [Mistake::LastCaseOnly]);
}

#[test]
fn answers_that_change_from_run_to_run_are_not_taken_for_a_leak() {
    let calls = Cell::new(0);
    let found = investigate(|case, process| {
        calls.update(|calls| calls + 1);
        process.print(case.answer() + usize::from(calls.get() % 7 == 0));
    });
    assert_note(found, "different answers to the same input");
}

#[test]
fn a_wrong_sum_of_the_right_counts_is_spelled_out() {
    type Sum = fn(usize, usize) -> String;
    let sums: [(Sum, &str); 5] = [
        (|popped, dropped| format!("{popped}{dropped}"), "joined together"),
        (|popped, dropped| format!("{dropped}{popped}"), "joined together"),
        (
            |popped, dropped| (popped + dropped - 1).to_string(),
            "pops, the solution prints `popped + dropped - 1`",
        ),
        (|popped, dropped| (2 * popped + dropped).to_string(), "`2 * popped + dropped`"),
        (
            |popped, dropped| if popped > 3 { popped + dropped - 1 } else { 0 }.to_string(),
            "four or more pops, the solution prints `popped + dropped - 1`",
        ),
    ];
    for (sum, phrase) in sums {
        let found = investigate(|case, process| match group(case) {
            ..3 => process.print(0),
            popped => process.print(sum(popped, case.answer() - popped)),
        });
        assert_note(found, phrase);
    }
}

#[test]
fn a_fault_gets_advice_unless_the_system_names_it() {
    let faults = [
        (NativeCrash::Other, "-fsanitize=address,undefined"),
        (NativeCrash::StackOverflow, "the stack ran out"),
    ];
    for (fault, phrase) in faults {
        let found = investigate(|case, process| match case.answer() {
            3 => (process.code, process.fault) = (-1, Some(fault)),
            answer => process.print(answer),
        });
        assert_note(found, phrase);
    }
}

#[test]
fn a_sanitizers_report_is_quoted_even_after_a_pass() {
    let notes = |stderr| {
        let found = investigate(|case, process| {
            process.stderr = if case.grid().rows() == 100 { stderr } else { "" };
            process.print(case.answer());
        });
        assert!(found.failure.is_none());
        found.notes
    };
    let report = "a.cpp:7:9: runtime error: index 100 out of bounds for type 'char [100]'";
    assert_eq!(notes(report), [format!("the sanitizer says: {report}")]);
    assert_eq!(notes("panic: runtime error: index out of range"), [""; 0]);
}

#[test]
fn a_case_that_crashes_only_after_another_is_noted() {
    let found = investigate(|case, process| match process.stdout.len() {
        ..=4 => process.print(case.answer()),
        _ => process.code = 1,
    });
    assert_note(found, "each of these cases alone");
}
