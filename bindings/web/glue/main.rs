//! Usage: glue MODULE FOLDER
//!
//! It stands in for the `wasm-bindgen` command, which takes over three CPU minutes to build, and
//! which would have to be installed in the very version that `Cargo.lock` has.

use wasm_bindgen_cli_support::Bindgen;

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let [_, module, folder] = &Vec::from_iter(std::env::args_os())[..] else {
        return Err("usage: glue MODULE FOLDER".into());
    };
    let mut bindgen = Bindgen::new();
    bindgen.input_path(module).web(true)?.typescript(true);
    bindgen.remove_name_section(true).omit_default_module_path(true);
    Ok(bindgen.generate(folder)?)
}
