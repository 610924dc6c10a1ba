//! The flight by geometry against the oracle's flight in tiny steps.

use arbitrary::Arbitrary;
use bubble_core::{Error, Geometry, Point};
use bubble_oracle::Measures;

use crate::game::Start;
use crate::pos;

/// A field, its measures, and shots to try.
#[derive(Arbitrary, Debug)]
pub struct Range {
    start: Start,
    custom: Option<[u8; 4]>,
    angles: [i16; 4],
    any_number: f64,
}

impl Range {
    fn measures(&self) -> (Measures, Geometry) {
        let Some(bytes) = self.custom else {
            let measures = Measures {
                row_height: 0.875,
                contact: 0.82,
                cannon_shift: 0.0,
                cannon_depth: 1.1875,
            };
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

    fn angles(&self) -> impl Iterator<Item = f64> {
        self.angles.into_iter().map(|angle| f64::from(angle) / 32768.0 * 84.0)
    }
}

/// Every shot lands in a cell that can hold it, and where the oracle's does if that is sure.
/// Gives how many of the four shots the oracle was sure of.
pub fn check_shots(range: &Range) -> usize {
    let ((field, board), (measures, geometry)) = (range.start.build(), range.measures());
    let mut compared = 0;
    for angle in range.angles().chain([range.any_number]) {
        let Ok(flight) = geometry.shoot(&board, angle) else {
            assert!(angle.is_nan() || angle.abs() > 84.0);
            assert_eq!(geometry.shoot(&board, angle), Err(Error::OutOfRange));
            continue;
        };
        let cell = (flight.cell().row, flight.cell().col);
        assert!(
            cell.0 <= field.rows
                && field.row(cell.0).contains(&cell)
                && !field.bubbles.contains_key(&cell)
        );
        assert!(cell.0 == 0 || field.touching(cell).next().is_some());
        assert!(flight.point_at(range.any_number).x.is_finite());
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
            compared += usize::from(angle != range.any_number);
        }
    }
    compared
}

/// A sweep has every cell that a shot reaches, and each window lands in its cell and is the widest.
pub fn check_sweep(range: &Range) {
    let ((_, board), (_, geometry)) = (range.start.build(), range.measures());
    let sweep = geometry.sweep(&board).unwrap();
    let lands = |angle: f64| geometry.shoot(&board, angle).unwrap().cell();
    for (cell, window) in sweep.iter() {
        assert!(
            [window.from, window.middle(), window.to].map(lands) == [cell; 3],
            "{cell:?} {window:?}"
        );
    }

    let step = 0.125;
    let angles: Vec<f64> = (0..1344).map(|i| f64::from(i) * step - 83.97).collect();
    for run in angles.chunk_by(|&a, &b| lands(a) == lands(b)) {
        let cell = lands(run[0]);
        let window = sweep.get(cell).unwrap_or_else(|| panic!("{cell:?} at {} is missed", run[0]));
        // A run of samples may hide a sliver of another cell, which would cut it short.
        let (from, to) = (run[0], run[run.len() - 1]);
        let is_cut =
            || (0..=20_000).any(|i| lands(from + (to - from) * f64::from(i) / 20_000.0) != cell);
        assert!(
            window.width() + 1e-5 >= to - from || is_cut(),
            "{cell:?} {window:?}: {from} to {to}"
        );
    }
}
