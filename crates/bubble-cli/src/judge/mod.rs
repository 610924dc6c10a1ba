//! Making test cases, and trying a solution on them.

pub mod child;
pub mod dice;
pub mod draft;
pub mod mistake;
pub mod model;
pub mod runner;
pub mod shapes;
pub mod shrink;
pub mod suite;
