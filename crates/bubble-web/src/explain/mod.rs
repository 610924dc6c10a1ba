//! The Explain view's side of the module.

mod compare;
mod edits;
mod explainer;
mod story;
#[cfg(test)]
mod tests;
