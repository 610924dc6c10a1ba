//! What the page asks of `bubble-core` and `bubble-kit`, as WebAssembly. `docs/page.md` has the map.
//!
//! All that depends on a rule of the game is decided here. The TypeScript holds the state and its
//! history, takes input, and draws.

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
