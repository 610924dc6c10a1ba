//! The user's own top-level keys, when a file is added to a pack.

use std::collections::BTreeMap;

use serde::Serialize;
use serde_json::Value;
use serde_json::value::RawValue;
use tsify::Tsify;
use wasm_bindgen::prelude::*;

use crate::{Js, to_js};

/// The result of adding one pack's keys to another's.
#[derive(Serialize, Tsify)]
pub struct MergedKeys {
    /// A pack with no levels, which holds the keys of both.
    pub shell: String,
    /// The keys that had different values. Each keeps the first pack's value.
    pub conflicts: Vec<String>,
}

impl MergedKeys {
    /// Values are copied as text, so that no number is rounded.
    pub fn new(shell: &str, added: &str) -> serde_json::Result<Self> {
        let own: BTreeMap<String, Value> = serde_json::from_str(shell)?;
        let added: BTreeMap<String, &RawValue> = serde_json::from_str(added)?;
        let mut members = shell.trim_end().strip_suffix('}').unwrap_or(shell).to_owned();
        let mut conflicts = Vec::new();
        for (key, value) in added {
            match own.get(&key) {
                None => members += &format!(",{}:{value}", Value::from(key)),
                Some(own) if *own == serde_json::from_str::<Value>(value.get())? => {}
                Some(_) => conflicts.push(key),
            }
        }
        Ok(Self { shell: members + "}", conflicts })
    }
}

/// Adds the keys of `added` that `shell` lacks. Both are packs with no levels.
#[wasm_bindgen(js_name = mergeKeys)]
pub fn merge_keys(shell: &str, added: &str) -> Js<MergedKeys> {
    to_js(MergedKeys::new(shell, added)?)
}
