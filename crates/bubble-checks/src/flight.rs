//! The flight by geometry against the oracle's flight in tiny steps.

use arbitrary::Arbitrary;
use bubble_core::{Error, Geometry, Point};
use bubble_oracle::Measures;

use crate::fields::{GameBoard, Start};
use crate::{cell, pos};

/// A field, its measures, and shots to try.
#[derive(Arbitrary, Debug)]
pub struct Shots {
    custom: Option<[u8; 4]>,
    angles: [i16; 4],
    any_number: f64,
    start: Start,
}

/// The default measures, or any that are allowed, for the oracle and for the core.
pub(crate) fn measures(custom: Option<[u8; 4]>) -> (Measures, Geometry) {
    let Some(bytes) = custom else {
        let measures =
            Measures { row_height: 0.875, contact: 0.82, cannon_shift: 0.0, cannon_depth: 1.1875 };
        return (measures, Geometry::default());
    };
    let [a, b, c, d] = bytes.map(|byte| f64::from(byte) / 255.0);
    let m = Measures {
        row_height: 0.75 + 0.25 * a,
        contact: 1.0 - 0.349 * b,
        cannon_shift: 6.0 * c - 3.0,
        cannon_depth: 1.1 + 3.0 * d,
    };
    let geometry = Geometry::default().with_row_height(m.row_height).unwrap();
    (
        m,
        geometry
            .with_contact(m.contact)
            .unwrap()
            .with_cannon(m.cannon_shift, m.cannon_depth)
            .unwrap(),
    )
}

impl Shots {
    fn angles(&self) -> impl Iterator<Item = f64> {
        self.angles.into_iter().map(|angle| f64::from(angle) / 32768.0 * 84.0)
    }
}

/// Every shot lands in a cell that can hold it, and where the oracle's does if that is sure.
/// Gives how many of the four shots the oracle was sure of.
pub fn check_shots(shots: &Shots) -> usize {
    let (field, (measures, geometry)) = (&shots.start.0, measures(shots.custom));
    let board: GameBoard = crate::board(field);
    let mut compared = 0;
    for angle in shots.angles().chain([shots.any_number]) {
        let Ok(flight) = geometry.shoot(&board, angle) else {
            assert!(angle.is_nan() || angle.abs() > 84.0);
            assert_eq!(geometry.shoot(&board, angle), Err(Error::OutOfRange));
            continue;
        };
        let cell = cell(flight.cell());
        assert!(field.contains(cell) && field.get(cell).is_none());
        assert!(cell.0 == 0 || field.touching(cell).next().is_some());
        assert!(flight.point_at(shots.any_number).x.is_finite());
        assert_eq!(
            geometry.cell_at(board.grid(), geometry.centre(board.grid(), flight.cell())),
            Some(flight.cell())
        );

        if let Some(landing) = field.fly(measures, angle) {
            let is_near =
                |point: Point, (x, y): (f64, f64)| (point.x - x).hypot(point.y - y) < 0.01;
            assert_eq!(flight.cell(), pos(landing.cell), "{angle} in {field:?}");
            assert!(is_near(flight.end(), landing.end), "{flight:?} {landing:?}");
            assert_eq!(flight.bounces().len(), landing.bounces.len());
            assert!(
                flight.bounces().zip(landing.bounces).all(|(ours, theirs)| is_near(ours, theirs))
            );
            compared += usize::from(angle != shots.any_number);
        }
    }
    compared
}

/// Twice the precision that a sweep promises, in degrees.
const HAIR: f64 = 2e-6;

/// A sweep has every cell that a shot reaches. Each window lands in its cell, ends where that
/// stops, and is the cell's widest. Gives the width of each window.
///
/// Shots at even steps would miss the narrow gaps that the sweep exists for, so this also shoots
/// just either side of every angle that grazes a bubble.
pub fn check_sweep(shots: &Shots) -> Vec<f64> {
    let (field, (measures, geometry)) = (&shots.start.0, measures(shots.custom));
    let board: GameBoard = crate::board(field);
    let sweep = geometry.sweep(&board).unwrap();
    let lands = |angle: f64| geometry.shoot(&board, angle).ok().map(|flight| flight.cell());
    // Whether some shot on the way between two angles lands outside `cell`.
    let leaves = |cell, from: f64, to: f64| {
        (0..=20_000).any(|i| lands(from + (to - from) * f64::from(i) / 20_000.0) != Some(cell))
    };
    for (cell, window) in sweep.iter() {
        let inside = [window.from, window.middle(), window.to].map(lands);
        assert_eq!(inside, [Some(cell); 3], "{window:?} in {field:?}");
        let is_whole = leaves(cell, window.from - HAIR, window.from)
            && leaves(cell, window.to + HAIR, window.to);
        assert!(is_whole, "{window:?} ends early in {field:?}");
    }

    let grazing = field.grazing_angles(measures, geometry.max_angle() - 2.0 * HAIR);
    let mut angles: Vec<f64> = grazing.iter().flat_map(|at| [at - HAIR, at + HAIR]).collect();
    angles.extend((0..336).map(|step| f64::from(step) / 2.0 - 83.97));
    angles.sort_unstable_by(f64::total_cmp);
    let landings: Vec<_> = angles.into_iter().map(|angle| (angle, lands(angle).unwrap())).collect();
    for run in landings.chunk_by(|a, b| a.1 == b.1) {
        let ((from, cell), (to, _)) = (run[0], run[run.len() - 1]);
        let Some(window) = sweep.get(cell) else {
            // A sweep may miss a window that is narrower than its precision.
            let is_too_narrow = leaves(cell, from - HAIR, from) && leaves(cell, from + HAIR, from);
            assert!(is_too_narrow, "{cell:?} at {from} is missed in {field:?}");
            continue;
        };
        // A sliver of another cell between two shots may make two windows look like one.
        assert!(
            window.width() + 1e-5 >= to - from || leaves(cell, from, to),
            "{cell:?} {window:?}: {from} to {to} in {field:?}"
        );
    }
    sweep.iter().map(|(_, window)| window.width()).collect()
}
