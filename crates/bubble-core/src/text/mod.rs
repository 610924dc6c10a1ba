//! The parser for contest files and Frozen Bubble's level files.
//!
//! A contest file is a sequence of cases. A case is a header, `H W h w`, and then `H` rows. Odd
//! rows hold `W` cells and even rows `W-1`; `a` to `z` are colours and `E` is empty. The shot is
//! already on the board, at row `h` and column `w`, counted from 1.
//!
//! A [`Reader`] accepts any text that has one clear meaning. [`Remark`] lists the departures from
//! the canonical form that it accepts, and [`Fault`] lists the errors.

mod bits;
mod case;
mod cursor;
mod fast_path;
mod fault;
mod file;
mod fork;
mod header;
mod level;
mod level_file;
mod preamble;
mod reader;
mod recover;
mod remark;
mod rows;
mod spot;
#[cfg(test)]
mod testing;

pub use case::Case;
pub use fault::Fault;
#[doc(hidden)]
pub use fork::Joined;
pub use level::Level;
pub use reader::{Reader, Step};
pub use remark::Remark;
pub use spot::Spot;

/// The most rows, and the most columns, that a case may have.
pub const MAX_SIDE: usize = 100;

/// The most bytes that the reader examines without completing a case. A caller's buffer needs at
/// most one byte more than this.
pub const MAX_CASE_BYTES: usize = 1 << 20;

/// How a contest file spells an empty cell.
const EMPTY: u8 = b'E';
