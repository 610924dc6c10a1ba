//! A module for each command.

pub mod aim;
pub mod design;
pub mod export;
pub mod generate;
pub mod import;
pub mod init;
pub mod manual;
pub mod rate;
pub mod render;
pub mod solve;
pub mod stress;
pub mod tune;
pub mod validate;
