//! Lists the modes that `Cargo.toml` names, so that a mode is added or removed in one line.

use std::path::PathBuf;

fn main() -> std::io::Result<()> {
    println!("cargo::rerun-if-changed=Cargo.toml");
    let manifest = std::fs::read_to_string("Cargo.toml")?;
    let lines = manifest.lines().filter(|line| !line.starts_with('#') && line.contains("path ="));
    let mut exports = String::new();
    let mut list = String::new();
    for (name, _) in lines.filter_map(|line| line.split_once('=')) {
        let name = name.trim().replace('-', "_");
        exports += &format!("pub use ::{name};\n");
        list += &format!("{name}::register, ");
    }
    let out = PathBuf::from(std::env::var_os("OUT_DIR").unwrap_or_default());
    let code = format!("{exports}const MODES: &[fn(Registry) -> Registry] = &[{list}];\n");
    std::fs::write(out.join("modes.rs"), code)
}
