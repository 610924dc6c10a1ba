//! Editing and writing a contest case.

use std::ops::ControlFlow;

use bubble_core::Pos;
use bubble_kit::puzzle::{EditError, Puzzle};
use bubble_kit::read::{Format, Item, for_each_item};

fn read(text: &str) -> Vec<Puzzle> {
    let mut puzzles = Vec::new();
    let _ = for_each_item::<()>(text.as_bytes(), Format::Contest, |item| {
        match item {
            Item::Case(case) => puzzles.push(case.puzzle()),
            Item::Diagnostic(found) => assert!(!found.is_error(), "{found:?}"),
            Item::Level(_) => panic!("{text} is a level"),
        }
        ControlFlow::Continue(())
    });
    puzzles
}

#[test]
fn an_edit_changes_only_what_it_names() {
    let mut case = read("3 3 3 1\naab\ncb\nbba\n").remove(0);
    // That leaves bubbles floating, and then the shot on an empty cell.
    case.set(Pos::new(1, 0), None).unwrap();
    case.set(Pos::new(1, 1), None).unwrap();
    assert_eq!(case.to_string(), "3 3 3 1\naab\nEE\nbba\n");
    case.move_shot(Pos::new(1, 1)).unwrap();
    assert_eq!(case.to_string(), "3 3 2 2\naab\nEE\nbba\n");
}

#[test]
fn an_edit_that_could_not_be_read_back_is_refused() {
    let before = read("2 2 1 1\nAB\nA\n").remove(0);
    let mut case = before.clone();
    for colour in *b"aE0<\0" {
        assert_eq!(case.set(Pos::new(0, 1), Some(colour)), Err(EditError::Colour));
    }
    assert_eq!(case.set(Pos::new(1, 1), None), Err(EditError::Outside));
    assert_eq!(case.move_shot(Pos::new(2, 0)), Err(EditError::Outside));
    assert_eq!((&case, case.to_string().as_str()), (&before, "2 2 1 1\nAB\nA\n"));

    for (rows, cols) in [(0, 2), (2, 1), (101, 2), (2, 101)] {
        assert_eq!(Puzzle::case(rows, cols, Pos::new(0, 0), |_| None), Err(EditError::Size));
    }
}
