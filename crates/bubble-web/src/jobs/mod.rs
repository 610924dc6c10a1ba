//! The jobs that run in the page's web worker. Each is created from a string, and advanced by calling
//! its `step` until it is done.

mod hint;
mod rating;
mod tune;

use bubble_kit::rate::{self, Settings};
use serde::Serialize;
use wasm_bindgen::prelude::*;

/// The search that all jobs share. Each step sets the settings that it needs.
#[wasm_bindgen]
pub struct Searcher(pub(crate) rate::Searcher);

#[wasm_bindgen]
impl Searcher {
    /// Reuse one searcher, because its tables take some milliseconds to build.
    #[wasm_bindgen(constructor)]
    pub fn new() -> Self {
        Self(rate::Searcher::new(Settings::default()))
    }
}

/// Builds the JSON that a `step` returns. An unfinished job may already have a value to show.
pub fn progress(value: Option<impl Serialize>, is_done: bool) -> Result<String, JsError> {
    Ok(format!(r#"{{"value":{},"isDone":{is_done}}}"#, serde_json::to_string(&value)?))
}
