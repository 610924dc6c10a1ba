//! The rules of Bubble Shooter on a hexagonal grid: what pops, what drops, and where a shot lands.
//!
//! The crate is `no_std`, needs no allocator, has no `unsafe`, and never panics.
//!
//! | to | use |
//! |---|---|
//! | play a game | [`Game`], under [`Rules`]; each shot gives a [`Turn`] |
//! | add bombs, ice or wildcards | [`Special`] |
//! | hold a field, or build a game of another kind | [`Board`], whose shape is a [`Grid`] |
//! | learn what a shot removes | [`Game::preview`] or [`Board::outcome`], which give an [`Outcome`] |
//! | fly a shot, or find every reachable cell | [`Geometry`] |
//! | read contest files and level files | [`text::Reader`] |
//!
//! A whole game:
//!
//! ```
//! use bubble_core::{Game, Rules, Status};
//!
//! let level = "r r g g b b y y
//!               r . g . b . y";
//! let mut game = Game::<12, 8>::new(level.parse()?, Rules::default(), 1);
//! while game.status() == Status::Playing {
//!     let turn = game.fire(-20.0)?;
//!     println!("{} popped, {} dropped", turn.popped().count(), turn.dropped().count());
//! }
//! assert_eq!(game.status(), Status::Lost);
//! # Ok::<(), Box<dyn core::error::Error>>(())
//! ```
//!
//! `examples/game.rs` has a bot that aims its shots.
//!
//! # Features
//!
//! `std`, on by default, lets the reader choose its vector instructions at run time. Without it the
//! reader uses those of the build's target. The API is the same either way.
//!
//! `serde` saves and loads a whole [`Board`] or [`Game`], in a format that has a version number. It
//! needs no allocator.

#![no_std]

mod bfs;
mod board;
mod error;
mod flight;
mod game;
mod grid;
mod notation;
mod rows;
mod rules;
mod set;
pub mod text;

pub use bfs::Group;
pub use board::Board;
pub use error::Error;
pub use flight::{Flight, Geometry, Point, Sweep, Window};
#[doc(hidden)]
pub use game::effects;
pub use game::{
    Blast, Bubble, ColourSet, Deal, Game, Loss, Matches, Pressure, Remaining, Role, Rules, Special,
    Specials, Status, Triggered, Turn,
};
pub use grid::{Grid, Layout, Pos};
pub use notation::ParseBoardError;
pub use rules::Outcome;
pub use set::{CellIter, CellSet};

#[cfg(all(doctest, feature = "serde"))]
#[doc = include_str!("../../../docs/library.md")]
struct LibraryGuide;
