use bubble_kit::generate::Shape;
use bubble_kit::puzzle::file_of;
use bubble_kit::rng::StableRng;

use super::compare::Comparison;
use super::edits;
use super::explainer::Explainer;
use super::story::Story;
use crate::picture::Look;

fn explainer(text: &str) -> Explainer {
    let mut explainer = Explainer::default();
    explainer.load(text.into());
    while !explainer.read(1000) {}
    explainer
}

#[test]
fn an_edit_rewrites_only_its_own_case() {
    for (before, after) in [
        ("2 2 2 1\naa\na\n2 2 1 2\nbb\nb\n", "2 2 2 1\nEa\na\n2 2 1 2\nEb\nb\n"),
        ("Input é\n2\n2,2,2,1 a a\na\n\n 2 2 1 2\r\nBB\r\nB \r\n", {
            "Input é\n2\n2 2 2 1\nEa\na\n\n 2 2 1 2\nEB\nB \r\n"
        }),
        ("2 2 2 1aaa2 2 1 2bbb", "2 2 2 1\nEa\na2 2 1 2\nEb\nb"),
    ] {
        let mut explainer = explainer(before);
        assert!(explainer.paint(0, 0, 0, None) && explainer.paint(1, 0, 0, None));
        assert_eq!(explainer.text(), after);
        assert!(explainer.read(usize::MAX) && explainer.listing.entries.len() == 2);
    }
}

#[test]
fn a_line_of_a_faulty_case_belongs_to_that_case() {
    let explainer = explainer("2 2 2 1\naa\na\n2 2 2 1\naa\na\n2 2 2 1\na?\na\n");
    assert_eq!([1, 3, 4, 6, 7, 9].map(|line| explainer.case_at_line(line)), [0, 0, 1, 1, 2, 2]);
}

#[test]
fn a_fault_is_shown_after_any_number_of_warnings() {
    let listing = explainer(&("2 2 2 1\nEE\na\n".repeat(30) + "2 2 2 1\na?")).listing;
    assert_eq!((listing.entries.len(), listing.problems.len()), (30, 21));
    let fault = &listing.problems[0];
    assert_eq!((fault.severity, fault.line, fault.column), ("error", 92, 2));
}

#[test]
fn every_story_ends_at_its_answer() {
    let mut rng = StableRng::new(1, 0);
    let cases: Vec<_> = (0..200).flat_map(|_| Shape::Mixed.make(&mut rng, 2..=9, 2..=9)).collect();
    for entry in explainer(&file_of(&cases)).listing.entries {
        let story = Story::new(1, entry.puzzle);
        let count = |step: usize, wanted: &[Look]| {
            let rows = story.frame(step).picture.rows;
            rows.iter().flat_map(|row| &row.looks).filter(|look| wanted.contains(look)).count()
        };
        let last = story.last_step();
        assert_eq!(count(last, &[Look::Popped, Look::Dropped]), entry.answer);
        assert!(story.frame(last).sentence.ends_with(&format!("answer is {}.", entry.answer)));
        for step in 0..=last {
            assert_eq!(count(step, &[Look::Queued]), story.frame(step).queue.len());
            let numbered = story.scene(step).cells().filter(|(_, c)| c.wave.is_some()).count();
            if step < last {
                assert_eq!(numbered, count(step, &[Look::Queued, Look::Visited]));
            }
        }
    }
}

#[test]
fn a_smaller_board_keeps_its_shot_inside() {
    let explainer = explainer("3 3 3 3\naaa\nba\nbba\n");
    let resized = |rows, cols| edits::resized(&explainer.listing.entries[0].puzzle, rows, cols);
    assert_eq!(resized(2, 2).unwrap().to_string(), "2 2 2 1\naa\nb\n");
    assert_eq!((resized(0, 3), resized(3, 1), resized(101, 3)), (None, None, None));
}

#[test]
fn output_is_judged_word_by_word() {
    let judge = |output| Comparison::new(&[3, 8], true, output, 0);
    assert!(judge("\u{feff}3\r\n8").is_right);
    assert_eq!(judge("3 7").verdict, "Case 2: the answer is 8, but your output has 7.");
    assert_eq!(judge("3").verdict, "Case 2: the answer is 8, but your output has ended.");
    assert_eq!(judge("Case 1: 3").wrong, [0, 1]);
    assert_eq!(judge("3 8 8").verdict, "Your output has 1 word too many: the input has 2 cases.");
}

#[test]
fn the_verdict_is_about_the_selected_case_if_that_differs() {
    let verdict = |selected| Comparison::new(&[3, 8, 5], true, "3 7 6", selected).verdict;
    assert!(verdict(0).starts_with("Case 2: the answer is 8, but your output has 7."));
    assert!(verdict(2).starts_with("Case 3: the answer is 5, but your output has 6."));
}

#[test]
fn answers_past_a_fault_are_not_too_many() {
    let comparison = Comparison::new(&[3, 8], false, "3 8 5 5", 0);
    assert_eq!(comparison.verdict, "Your output is right on the 2 cases that could be read.");
    assert_eq!(Comparison::new(&[], false, "3 8", 0).verdict, "");
}
