//! The functions behind the Explain view.

mod compare;
mod edits;
mod explainer;
mod story;
#[cfg(test)]
mod tests;
