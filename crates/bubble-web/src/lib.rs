//! The page's WebAssembly module: bindings to `bubble-core` and `bubble-kit`. See `docs/page.md`.
//!
//! This crate parses, edits, validates and rates levels, and explains contest cases. The TypeScript
//! keeps the state and its undo history, handles input, and draws.

mod design;
mod explain;
mod facts;
mod jobs;
mod level;
mod listing;
mod picture;

use serde::Serialize;
use tsify::{Ts, Tsify};
use wasm_bindgen::JsError;

/// A plain JavaScript object, of the type that is declared for `T`.
type Js<T> = Result<Ts<T>, JsError>;

fn to_js<T: Tsify + Serialize>(value: T) -> Js<T> {
    Ok(value.into_ts()?)
}
