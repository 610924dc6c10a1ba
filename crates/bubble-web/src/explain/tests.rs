use bubble_core::Pos;
use bubble_kit::generate::{Shape, StableRng};
use bubble_kit::puzzle::file_of;

use super::compare::Comparison;
use super::document::Document;
use super::edits;
use super::story::Story;
use crate::listing::Listing;
use crate::picture::Look;

fn document(text: &str) -> Document {
    let mut document = Document::default();
    document.load(text.into());
    while !document.read(1000) {}
    document
}

fn erase_corner(document: &mut Document, index: usize) {
    document.select(index);
    assert!(document.edit(|case| edits::painted(case, Pos::new(0, 0), None)));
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
        let mut document = document(before);
        document.checkpoint();
        erase_corner(&mut document, 0);
        erase_corner(&mut document, 1);
        assert_eq!(String::from_utf8_lossy(document.text()), after);
        assert!(document.read(usize::MAX) && document.cases().len() == 2);
        assert!(document.undo() && !document.can_undo());
        assert_eq!(document.text(), before.as_bytes());
    }
}

#[test]
fn a_long_text_is_typed_in_one_case_at_a_time() {
    let mut document = document(&"2 2 2 1\naa\na\n".repeat(1000));
    document.select(500);
    assert_eq!(document.excerpt(), (&b"2 2 2 1\naa\na\n"[..], 1501));

    document.retype(b"2 2 2 1\na\na\n");
    document.read(usize::MAX);
    assert_eq!((document.cases().len(), document.listing().problems[0].line), (500, 1502));
    document.retype(b"2 2 2 1\nab\na\n");
    document.read(usize::MAX);
    assert_eq!((document.cases().len(), document.selected()), (1000, 500));
    assert_eq!(document.cases().iter().map(|case| case.answer).sum::<usize>(), 999 * 3);
}

#[test]
fn an_excerpt_holds_whole_characters() {
    let document = document(&"€".repeat(20_000));
    assert_eq!(str::from_utf8(document.excerpt().0).map(str::len), Ok(49_998));
}

#[test]
fn a_fault_is_shown_after_any_number_of_warnings() {
    let listing = Listing::of(("2 2 2 1\nEE\na\n".repeat(30) + "2 2 2 1\na?").as_bytes());
    assert_eq!((listing.entries.len(), listing.problems.len()), (30, 21));
    let fault = &listing.problems[0];
    assert_eq!((fault.severity, fault.line, fault.column), ("error", 92, 2));
}

#[test]
fn every_story_ends_at_its_answer() {
    let mut rng = StableRng::new(1, 0);
    let cases: Vec<_> = (0..200).flat_map(|_| Shape::Mixed.make(&mut rng, 2..=9, 2..=9)).collect();
    for entry in Listing::of(file_of(&cases).as_bytes()).entries {
        let story = Story::new(entry.puzzle).unwrap();
        let count = |step: usize, wanted: &[Look]| {
            let rows = story.frame(step).picture.rows;
            rows.iter().flat_map(|row| &row.looks).filter(|look| wanted.contains(look)).count()
        };
        let last = story.last_step();
        assert_eq!(count(last, &[Look::Popped, Look::Dropped]), entry.answer);
        assert!(story.frame(last).sentence.ends_with(&format!("answer is {}.", entry.answer)));
        for step in 0..=last {
            assert_eq!(count(step, &[Look::Queued]), story.frame(step).queue.len());
        }
    }
}

#[test]
fn a_smaller_board_keeps_its_shot_inside() {
    let document = document("3 3 3 3\naaa\nba\nbba\n");
    let resized = |rows, cols| edits::resized(document.puzzle().unwrap(), rows, cols);
    assert_eq!(resized(2, 2).unwrap().to_string(), "2 2 2 1\naa\nb\n");
    assert_eq!((resized(0, 3), resized(3, 1), resized(101, 3)), (None, None, None));
}

#[test]
fn output_is_judged_word_by_word() {
    let judge = |output| Comparison::new([3, 8].into_iter(), output);
    assert!(judge(" 3\r\n8").is_right);
    assert_eq!(judge("3 7").verdict, "Case 2: the answer is 8, but your output has 7.");
    assert_eq!(judge("3").verdict, "Case 2: the answer is 8, but your output has ended.");
    assert_eq!(judge("Case 1: 3").wrong, [0, 1]);
    assert_eq!(judge("3 8 8").verdict, "Your output has 1 word too many: the input has 2 cases.");
}
