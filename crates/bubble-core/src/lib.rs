//! The rules of Bubble Shooter on a hexagonal grid: what pops, what drops, and where a shot lands.
//!
//! The crate is `no_std`, needs no allocator, has no `unsafe`, and panics on no argument.
//!
//! | to | use |
//! |---|---|
//! | hold a field and play moves on it | [`Board`], whose shape is a [`Grid`] |
//! | learn what a shot removes | [`Board::outcome`], which gives two [`CellSet`]s |
//! | fly a shot, or find every reachable cell | [`Geometry`] |
//! | read contest files and level files | [`text::Reader`] |
//!
//! One turn of a game:
//!
//! ```
//! use bubble_core::{Board, Geometry, Layout};
//!
//! let mut board = Board::<12, 8>::new(Layout::Alternating);
//! board.push_row(|_| Some(b'r'))?;
//!
//! let cell = Geometry::default().shoot(&board, -20.0)?.cell();
//! board.place(cell, b'r')?;
//! let outcome = board.outcome(cell);
//! board.apply(&outcome);
//!
//! assert_eq!(outcome.total(), 8);
//! assert!(board.is_empty());
//! # Ok::<(), bubble_core::Error>(())
//! ```
//!
//! `examples/game.rs` plays a whole game.
//!
//! # Features
//!
//! `std`, on by default, lets the reader choose its vector instructions at run time. Without it the
//! reader uses those of the build's target. The API is the same either way.

#![no_std]

mod bfs;
mod board;
mod error;
mod flight;
mod grid;
mod rows;
mod rules;
mod set;
pub mod text;

pub use bfs::Group;
pub use board::Board;
pub use error::Error;
pub use flight::{Flight, Geometry, Point, Sweep, Window};
pub use grid::{Grid, Layout, Pos};
pub use rules::Outcome;
pub use set::{CellIter, CellSet};
