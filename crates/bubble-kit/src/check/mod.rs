//! What "valid" means, and what to tell the user when a file is not.

mod advice;
mod context;
mod diagnostic;
mod document;
mod format;
mod frozen_bubble;
mod grid;
mod kind;
mod promises;
mod validator;

pub use context::FileContext;
pub use diagnostic::{Diagnostic, Severity};
pub(crate) use document::header::is_header;
pub(crate) use document::json::locate_error;
pub use document::{Document, Entry, Item, MAX_DOCUMENT_BYTES, Problem};
pub(crate) use document::{is_pack, offset_in, parse_level};
pub use format::Format;
pub use kind::Kind;
pub use promises::{broken_promises, is_about_a_promise};
pub use validator::{MAX_FAULTS_SHOWN, Validator};

/// Has room for most levels, and is far quicker to set up than the kit's [`Board`](crate::Board).
type SmallBoard = bubble_core::Board<24, 24>;
