//! What "valid" means, and what to tell the user when a file is not.

mod advice;
mod context;
mod diagnostic;
mod promises;
mod validator;

pub use context::FileContext;
pub use diagnostic::{Diagnostic, Severity};
pub use promises::{broken_promises, is_about_a_promise};
pub use validator::Validator;
