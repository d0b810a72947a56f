//! Writes a module's JavaScript bindings, their types, and the module itself compressed.

use std::fs::{self, File};
use std::io::Write;
use std::path::PathBuf;

use anyhow::Context;
use flate2::Compression;
use flate2::write::GzEncoder;
use wasm_bindgen_cli_support::Bindgen;

fn main() -> anyhow::Result<()> {
    let mut paths = std::env::args_os().skip(1).map(PathBuf::from);
    let (module, folder) = paths.next().zip(paths.next()).context("give a module and a folder")?;
    let mut bindgen = Bindgen::new();
    bindgen.input_path(module).out_name("deepwarren").web(true)?.typescript(true);
    bindgen.remove_name_section(true).remove_producers_section(true).generate(&folder)?;

    let plain = folder.join("deepwarren_bg.wasm");
    let packed = File::create(plain.with_extension("wasm.gz"))?;
    let mut packed = GzEncoder::new(packed, Compression::best());
    packed.write_all(&fs::read(&plain)?)?;
    packed.finish()?;
    fs::remove_file(plain.with_extension("wasm.d.ts"))?;
    Ok(fs::remove_file(plain)?)
}
