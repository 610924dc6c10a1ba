//! One shot against the oracle's.

use bubble_core::{Bubble, CellSet, Loss, Point, Pos, Pressure, Status, Turn};
use bubble_oracle as oracle;

use super::Event;
use crate::fields::Game;
use crate::moves::sorted_waves;
use crate::{cell, cells, pos};

/// What a bomb pops: the whole row where it lands, and the top left corner.
pub(super) fn blast(shot: Pos) -> CellSet<12, 10> {
    (0..10).map(|col| Pos::new(shot.row, col)).chain([Pos::new(0, 0)]).collect()
}

/// The flight is the geometry's own, which has its own check, on a field that ends with the screen.
/// Its points move with the ceiling and the scrolling.
pub(super) fn check_flight(
    expected: &oracle::Game,
    before: &Game,
    degrees: f64,
    turn: &Turn<12, 10>,
) {
    let geometry = before.rules().geometry;
    let flight = turn.flight();
    let screen = expected.screen_rows();
    let mut shortened = before.board().clone();
    while shortened.grid().rows() > screen.end {
        shortened.lower_ceiling().unwrap();
    }
    let plain = geometry.shoot(&shortened, degrees).unwrap();
    assert_eq!((before.aim(degrees), flight.cell()), (Ok(flight), plain.cell()));
    let (start, end) = (flight.point_at(0.0), flight.end());
    let distance = |from: Point, x: f64, y: f64| (from.x - x).hypot(from.y - y);
    let lowered = (before.ceiling() as f64 - screen.start as f64) * geometry.row_height();
    assert!(distance(before.cannon(), start.x, start.y) < 1e-9);
    assert!(distance(plain.end(), end.x, end.y - lowered) < 1e-9);
    let miss = match turn.struck() {
        Some(bubble) => distance(bubble.centre, end.x, end.y) - geometry.contact(),
        None => end.y - lowered,
    };
    assert!(miss.abs() < 1e-6, "{turn:?}");
}

/// Plays the same shot in `expected`.
pub(super) fn check(
    expected: &mut oracle::Game,
    [before, after]: [&Game; 2],
    turn: &Turn<12, 10>,
    is_bomb: bool,
) -> Vec<Event> {
    let landing = turn.flight().cell();
    let colour = expected.waiting[0];
    let mut field = expected.field.clone();
    field.set(cell(landing), Some(colour));
    let first_row = expected.screen_rows().start;
    let blast = is_bomb.then(|| cells(blast(landing)));
    let oracle::Turn { popped, triggered, dropped, is_pressed } =
        expected.land(cell(landing), blast.as_deref());

    // Each bubble is reported as it was before anything moved.
    let checked_pos = |Bubble { pos, colour, centre, .. }| {
        assert_eq!((Some(colour), centre), (field.get(cell(pos)), before.centre(pos)));
        assert_eq!(before.cell_at(centre), Some(pos));
        pos
    };
    let waves = sorted_waves(turn.popped().map(|(bubble, wave)| (wave, checked_pos(bubble))));
    assert_eq!(cells(waves.iter().map(|found| found.1).collect::<CellSet<12, 10>>()), popped);
    let becomes = |cell| {
        let special = field.get(cell).and_then(|colour| expected.rules.special(colour));
        special.filter(|_| triggered.contains(&cell))?.becomes
    };
    let fallen = turn.dropped().map(|it| (cell(it.pos), Some(it.colour), it.centre));
    let falls = |&it| (it, becomes(it).or(field.get(it)), before.centre(pos(it)));
    assert!(fallen.eq(dropped.iter().map(falls)), "{turn:?}");
    assert_eq!(checked_pos(turn.landed()), landing);
    assert_eq!(turn.pressure(), is_pressed.then_some(before.rules().pressure));
    assert_eq!(turn.scrolled(), first_row as isize - expected.screen_rows().start as isize);
    let shot =
        oracle::Shot { field: &field, rules: &expected.rules, cell: cell(landing), first_row };
    let specials = sorted_waves(turn.triggered().map(|it| (it.wave, checked_pos(it.bubble))));
    for special in turn.triggered() {
        let source = cell(special.bubble.pos);
        let all_cells = (0..=field.rows()).flat_map(|row| field.row(row));
        let reached = all_cells.filter(|&target| shot.blasts(source, target)).collect();
        assert_eq!((special.becomes, cells(special.blast)), (becomes(source), reached));
    }
    if is_bomb {
        assert_eq!(specials, []);
    } else {
        let preview = before.preview(landing, colour).unwrap();
        let previewed = [preview.popped, preview.triggered, preview.dropped].map(cells);
        assert_eq!(previewed.each_ref(), [&popped, &triggered, &dropped]);
        let expected_waves = shot.waves();
        for (found, cells) in [(&waves, &popped), (&specials, &triggered)] {
            let mut wanted: Vec<_> =
                cells.iter().map(|it| (expected_waves[it], pos(*it))).collect();
            wanted.sort();
            assert_eq!(found, &wanted, "{turn:?}");
        }
    }
    let blasts = || turn.triggered().filter(|special| !special.blast.is_empty());

    let events = [
        (!popped.is_empty(), Event::Pop),
        (!dropped.is_empty(), Event::Drop),
        (!triggered.is_empty(), Event::Trigger),
        (
            blasts().next().map(|it| it.wave) < blasts().last().map(|it| it.wave),
            Event::ChainReaction,
        ),
        (triggered.iter().any(|&cell| becomes(cell).is_some()), Event::Replacement),
        (dropped.iter().any(|&cell| becomes(cell).is_some()), Event::ReplacementDrops),
        (expected.rules.special(colour).is_some_and(|it| it.chance > 0), Event::SpecialShot),
        (turn.pressure() == Some(Pressure::Ceiling), Event::Ceiling),
        (turn.pressure() == Some(Pressure::NewRow), Event::NewRow),
        (turn.status() == Status::Won, Event::Win),
        (turn.status() == Status::Lost, Event::Loss),
        (after.loss() == Some(Loss::OutOfShots), Event::OutOfShots),
        (after.loss() == Some(Loss::NothingToDeal), Event::NothingToDeal),
        (turn.status() == Status::Won && after.rules().has_goal(), Event::GoalMet),
        (turn.scrolled() > 0, Event::ScrollDown),
        (turn.scrolled() < 0, Event::ScrollUp),
    ];
    events.into_iter().filter_map(|(happened, event)| happened.then_some(event)).collect()
}
