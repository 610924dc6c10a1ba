//! Reading files: bytes in; levels, cases and diagnostics out.

pub(crate) mod advice;
mod board;
mod boards;
mod contest;
mod detect;
mod document;
pub mod foreign;
mod frozen_bubble;
mod grid;
mod header;
mod json;
pub(crate) mod kind;
mod pack;
mod pack_level;
mod promises;
mod validator;
mod whole;

pub(crate) use crate::diagnostic::{Diagnostic, Kind, Severity};
pub use contest::FileContext;
pub use detect::Format;
pub(crate) use document::offset_in;
use document::utf8_prefix;
pub use document::{Document, Entry, Item, MAX_DOCUMENT_BYTES, Problem};
pub(crate) use pack::is_pack;
pub(crate) use pack_level::parse_level;
pub use promises::{broken_promises, is_about_a_promise};
pub use validator::{MAX_FAULTS_SHOWN, Validator};
pub use whole::{LevelFile, read_all};
pub(crate) use {header::is_header, json::locate_error};

/// Has room for most levels, and is far quicker to set up than the kit's [`Board`](crate::Board).
type SmallBoard = bubble_core::Board<24, 24>;
