//! `glue WASM FOLDER`: wasm-bindgen as a library, so that Cargo.lock keeps its two halves in step.

use std::env;
use std::error::Error;

use wasm_bindgen_cli_support::Bindgen;

fn main() -> Result<(), Box<dyn Error>> {
    let [_, wasm, folder] = &Vec::from_iter(env::args())[..] else {
        return Err("usage: glue WASM FOLDER".into());
    };
    let mut bindgen = Bindgen::new();
    bindgen.input_path(wasm).out_name("games").web(true)?.typescript(true);
    bindgen.omit_default_module_path(false).remove_name_section(true);
    Ok(bindgen.generate(folder)?)
}
