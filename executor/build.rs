//! Packs the data folder, to be built into the program.

fn main() -> std::io::Result<()> {
    ringer_package::pack_for_build("../data".as_ref())
}
