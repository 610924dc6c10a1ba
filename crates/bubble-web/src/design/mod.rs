//! The functions behind the Design view. A level is passed as a string: one element of a pack's
//! `levels`, as compact JSON.

mod brushes;
mod edit;
mod game;
mod inspect;
mod make;
mod open;
mod pack_keys;
mod save;
#[cfg(test)]
mod tests;
mod tokens;

pub use edit::Stroke;
