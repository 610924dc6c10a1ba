//! `bindgen MODULE DIR` writes the module's JavaScript bindings and their types.
//!
//! This replaces the `wasm-bindgen` command, whose version would have to be matched manually.

use std::error::Error;

fn main() -> Result<(), Box<dyn Error>> {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    let [module, directory] = &arguments[..] else {
        return Err("usage: bindgen MODULE DIR".into());
    };
    let mut bindgen = wasm_bindgen_cli_support::Bindgen::new();
    bindgen.input_path(module).web(true)?.typescript(true).omit_default_module_path(true);
    Ok(bindgen.remove_name_section(true).generate(directory)?)
}
