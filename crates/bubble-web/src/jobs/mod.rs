//! What the worker's jobs share. A job is made from a string, and advanced by its `step`.

mod hint;
mod rating;

use bubble_kit::rate::{self, Settings};
use serde::Serialize;
use wasm_bindgen::prelude::*;

/// The search that all jobs share. Each step puts in the settings that it needs.
#[wasm_bindgen]
pub struct Searcher(pub(crate) rate::Searcher);

#[wasm_bindgen]
impl Searcher {
    /// Keep it: its tables take some milliseconds to make.
    #[wasm_bindgen(constructor)]
    pub fn new() -> Self {
        Self(rate::Searcher::new(Settings::default()))
    }
}

/// What a `step` returns, as JSON. An unfinished job gives a value when it has more to show.
pub fn progress(value: Option<impl Serialize>, is_done: bool) -> Result<String, JsError> {
    Ok(format!(r#"{{"value":{},"isDone":{is_done}}}"#, serde_json::to_string(&value)?))
}
