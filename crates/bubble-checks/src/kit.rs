//! `bubble-kit`: any bytes give diagnostics and well-formed pictures.

use std::collections::BTreeSet;
use std::ops::ControlFlow;

use arbitrary::{Arbitrary, Result, Unstructured};
use bubble_core::Rules;
use bubble_kit::Puzzle;
use bubble_kit::diagnostic::Diagnostic;
use bubble_kit::picture::svg::{self, Card};
use bubble_kit::picture::{Scene, Show, Trace, text};
use bubble_kit::read::{Format, Item, for_each_item};
use bubble_kit::validate::Validator;
use bubble_oracle::Field;

use crate::fields::{GameBoard, Start, cell_of};
use crate::{flight, pos};

/// Every diagnostic of `file` is safe to print, it is invalid only with an error, and each of its
/// puzzles reads back from its own text. Its last puzzle can be drawn. Gives the number of puzzles.
pub fn check_file(file: &[u8], choices: u8) -> u64 {
    let mut validator = Validator::new(choices & 1 == 1, Rules::default());
    let (mut has_error, mut count, mut last) = (false, 0, None);
    let _ = for_each_item::<()>(file, Format::Contest, |item| {
        let verdicts = validator.check(&item);
        has_error |= verdicts.iter().any(Diagnostic::is_error);
        verdicts.iter().for_each(|diagnostic| check_diagnostic(diagnostic, file));
        match item {
            Item::Case(case) => {
                let puzzle = case.puzzle();
                assert_eq!(read_back(&puzzle).as_ref(), Some(&puzzle), "{}", file.escape_ascii());
                (count, last) = (count + 1, Some(puzzle));
            }
            Item::Diagnostic(diagnostic) => check_diagnostic(&diagnostic, file),
            Item::Level(_) => {}
        }
        ControlFlow::Continue(())
    });
    assert_eq!(validator.summary().is_err(), has_error, "{}", file.escape_ascii());
    if let Some(puzzle) = last {
        let show = [Show::Board, Show::Outcome, Show::Search][usize::from(choices / 2 % 3)];
        check_scene(&Scene::of_puzzle(count, &puzzle, show));
    }
    count
}

fn read_back(puzzle: &Puzzle) -> Option<Puzzle> {
    let first_case = |item: Item<'_>| match item {
        Item::Case(case) => ControlFlow::Break(case.puzzle()),
        _ => ControlFlow::Continue(()),
    };
    for_each_item(puzzle.to_string().as_bytes(), Format::Contest, first_case).break_value()
}

pub(crate) fn check_diagnostic(diagnostic: &Diagnostic, file: &[u8]) {
    let Diagnostic { cause, label, help, line, column, before, after, .. } = diagnostic;
    let lines = 1 + file.iter().filter(|byte| matches!(byte, b'\n' | b'\r')).count() as u64;
    assert!(!cause.is_empty() && (1..=lines).contains(line) && *column >= 1, "{diagnostic:?}");
    for words in [&diagnostic.headline(), label, before, after].into_iter().chain(help) {
        assert!(!words.contains(char::is_control), "{diagnostic:?}");
    }
}

/// A shot over a board that no file could hold: any layout, any indent, any bytes for colours, and
/// any title.
#[derive(Debug)]
pub struct Sketch {
    field: Field,
    measures: Option<[u8; 4]>,
    degrees: f64,
    colour: u8,
    title: String,
}

impl Arbitrary<'_> for Sketch {
    fn arbitrary(input: &mut Unstructured<'_>) -> Result<Self> {
        let (colours, angle, extra, measures): ([u8; 3], i8, _, _) = input.arbitrary()?;
        let Start(mut field) = input.arbitrary()?;
        let old = field.clone();
        field.fill(|cell| old.get(cell).map(|letter| colours[usize::from(letter) % 3]));
        field.set(cell_of(&field, extra), Some(b"<&\"'>\0\x1b\xff"[usize::from(extra[0] / 32)]));
        let title = String::from_utf8_lossy(input.bytes(input.len().min(12))?).into();
        Ok(Self { field, measures, degrees: f64::from(angle) * 0.65, colour: colours[1], title })
    }
}

/// Its scene passes the checks that a file's does.
pub fn check_sketch(Sketch { field, measures, degrees, colour, title }: &Sketch) {
    let (board, (_, geometry)): (GameBoard, _) = (crate::board(field), flight::measures(*measures));
    let flight = geometry.shoot(&board, *degrees).unwrap();
    let mut scene =
        Scene::of_shot(title.clone(), &board, &Rules::default(), flight, *colour).unwrap();
    scene.geometry = geometry;
    let board = crate::board(field);
    scene.number_waves(&Trace::new(&board, pos((0, 0))).from_shot);
    assert_eq!(scene.cell(flight.cell()).colour, Some(*colour));
    assert!(field.bubbles().into_iter().all(|at| scene.cell(pos(at)).colour == field.get(at)));
    check_scene(&scene);
}

/// The text holds no control character. The SVG is XML whose ids are distinct and whose links all
/// lead to one. Each cell's centre is on the card.
pub(crate) fn check_scene(scene: &Scene) {
    let plain = text::draw(scene, false);
    assert!(!plain.contains(|c: char| c.is_control() && c != '\n'), "{plain:?}");
    assert_eq!(text::draw(scene, true).lines().count(), plain.lines().count());

    let file = svg::draw(scene);
    let document = roxmltree::Document::parse(&file).unwrap_or_else(|e| panic!("{e} in {file}"));
    let (mut ids, mut links) = (BTreeSet::new(), BTreeSet::new());
    for attribute in document.descendants().flat_map(|node| node.attributes()) {
        match (attribute.name(), attribute.value()) {
            ("id", id) => assert!(ids.insert(id), "{id} twice in {file}"),
            ("href", link) => _ = links.insert(&link[1..]),
            (_, value) => assert!(!value.contains("NaN"), "{file}"),
        }
    }
    assert!(links.is_subset(&ids), "{file}");

    let card = Card::new(scene);
    for (pos, _) in scene.cells() {
        let ((x, y), (width, height)) = (card.centre(pos), card.size());
        assert!(0.0 < x && x < width && 0.0 < y && y < height, "{pos:?} in {file}");
    }
}
