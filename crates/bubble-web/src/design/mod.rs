//! The side of the module that Design uses. A level is a string here: one element of a pack's
//! `levels`, as compact JSON.

mod edit;
mod inspect;
mod make;
mod open;
mod pack_keys;
mod save;
#[cfg(test)]
mod tests;
