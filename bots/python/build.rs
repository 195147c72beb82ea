//! Packs the data folder, to be built into the package.

fn main() -> std::io::Result<()> {
    // Python supplies its own symbols as it loads the module, which macOS's linker must be told.
    if std::env::var("CARGO_CFG_TARGET_OS").is_ok_and(|system| system == "macos") {
        println!("cargo::rustc-cdylib-link-arg=-Wl,-undefined,dynamic_lookup");
    }
    ringer_package::pack_for_build("../../data".as_ref())
}
