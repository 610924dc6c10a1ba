//! The report as text, which fits on one screen.

use std::time::Duration;

use bubble_kit::picture::{Scene, Show, text};
use bubble_kit::puzzle::file_of;
use bubble_kit::stress::{Findings, Trial, Verdict};
use bubble_kit::wording::{clean, counted};

const WIDTH: usize = 100;
/// The most lines in a report. The line with the seed brings the total to 60.
const HEIGHT: usize = 59;
/// The lines shown of each end of standard error.
const STDERR_LINES: usize = 6;

pub struct TextReport<'a> {
    pub findings: &'a Findings,
    pub timeout: Duration,
    pub is_saved: bool,
    pub has_colour: bool,
}

impl TextReport<'_> {
    pub fn text(&self) -> String {
        let notes = self.findings.notes.iter().map(|note| wrapped("note: ", note));
        let Some(failure) = &self.findings.failure else {
            let verdict = match self.findings.cases_passed {
                1 => "ok: the answer is right\n".into(),
                count => format!("ok: all {count} answers are right\n"),
            };
            return verdict + &notes.collect::<String>();
        };
        let mistakes = self.findings.mistakes.iter().map(|mistake| {
            let (name, cure) = mistake.describe();
            format!("likely mistake: {name}\n{}", wrapped("", cure))
        });
        let causes: Vec<String> =
            stderr(failure).into_iter().chain(mistakes).chain(notes).collect();
        let with_causes = |parts: Vec<String>| [parts, causes.clone()].concat().join("\n");

        let what = match (failure.verdict, failure.status()) {
            (Verdict::Timeout, _) => {
                format!("timeout (still running after {} s)", self.timeout.as_secs_f64())
            }
            (Verdict::Crash, Some(status)) => format!("crash ({status})"),
            _ => "wrong answer".into(),
        };
        if self.findings.did_not_start {
            return with_causes(vec![format!("{what} on any input\n")]);
        }
        // To fit the screen, drop the pictures first, and then the input.
        let input = file_of(&failure.cases);
        if input.lines().count() < HEIGHT {
            let plain = vec![format!("{what} on this input:\n\n{input}"), answers(failure, 0)];
            let drawn = [plain.clone(), self.pictures(failure)].concat();
            if let Some(report) =
                [drawn, plain].map(with_causes).into_iter().find(|text| fits(text))
            {
                return report;
            }
        }
        // After a crash or a timeout, answers may be missing only because they were not flushed.
        let first_wrong =
            failure.wrong().next().filter(|_| failure.verdict == Verdict::WrongAnswer);
        with_causes(vec![self.summary(&what, failure), answers(failure, first_wrong.unwrap_or(0))])
    }

    fn pictures(&self, failure: &Trial) -> Vec<String> {
        let scenes =
            (1..).zip(&failure.cases).map(|(n, case)| Scene::of_puzzle(n, case, Show::Outcome));
        scenes.map(|scene| text::draw(&scene, self.has_colour)).collect()
    }

    fn summary(&self, what: &str, failure: &Trial) -> String {
        let size =
            |case: &bubble_kit::Puzzle| format!("{}x{}", case.grid().rows(), case.grid().cols());
        let boards = match &failure.cases[..] {
            [case] => format!("one {} board", size(case)),
            [first, second] => format!("two boards, {} and {},", size(first), size(second)),
            cases => counted(cases.len(), "case"),
        };
        let bubbles = counted(failure.bubbles(), "bubble");
        let save = match self.is_saved {
            true => "it is in the file that --save names",
            false => "to get it, run again with this --seed and --save FILE",
        };
        wrapped("", &format!("{what} on {boards} with {bubbles}"))
            + &format!("The input is too large to show; {save}.\n")
    }
}

fn fits(text: &str) -> bool {
    let plain = anstream::adapter::strip_str(text).to_string();
    plain.lines().count() <= HEIGHT
        && plain.lines().all(|line| textwrap::core::display_width(line) <= WIDTH)
}

/// Wraps `text` after `label`, with a hanging indent.
fn wrapped(label: &str, text: &str) -> String {
    let indent = " ".repeat(label.len());
    let options = textwrap::Options::new(WIDTH).initial_indent(label).subsequent_indent(&indent);
    textwrap::fill(text, options.word_splitter(textwrap::WordSplitter::NoHyphenation)) + "\n"
}

fn answers(failure: &Trial, from: usize) -> String {
    let line = |words: &[String]| {
        let text =
            clean(&words.iter().skip(from).take(WIDTH).cloned().collect::<Vec<_>>().join(" "));
        match &textwrap::wrap(&text, WIDTH - "expected:  ...".len())[..] {
            [all] if !all.is_empty() => all.to_string(),
            [start, _, ..] => format!("{start} ..."),
            _ => "(nothing)".into(),
        }
    };
    let label = if from > 0 { format!("from case {} on:\n", from + 1) } else { String::new() };
    format!(
        "{label}expected: {}\n     got: {}\n",
        line(&failure.expected),
        line(&failure.printed())
    )
}

/// The start and end of standard error. Repeated lines, as from deep recursion, are shown once.
fn stderr(failure: &Trial) -> Option<String> {
    // AddressSanitizer ends with a dump of its own tables.
    let is_useful = |line: &&str| !line.starts_with("Shadow bytes around");
    let mut lines: Vec<&str> = failure.stderr.trim_end().lines().take_while(is_useful).collect();
    lines.dedup();
    let text: String = lines.iter().map(|line| wrapped("", &clean(line))).collect();
    let mut lines: Vec<&str> = text.lines().collect();
    if lines.len() > 2 * STDERR_LINES + 1 {
        lines.splice(STDERR_LINES..lines.len() - STDERR_LINES, ["..."]);
    }
    (!lines.is_empty()).then(|| format!("the solution's standard error:\n{}\n", lines.join("\n")))
}
