//! The licences of Ringer, of its typeface, and of every crate that its programs are built from.

use crate::game::Game;
use serde_json::Value;
use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

const OWN: [(&str, &str); 3] = [
    ("Ringer, at your choice under this licence", "LICENSE-MIT"),
    ("Ringer, or under this one", "LICENSE-APACHE"),
    ("The typeface Inter", "data/fonts/LICENSE.txt"),
];

fn list(value: &Value) -> impl Iterator<Item = &Value> {
    value.as_array().into_iter().flatten()
}

/// The crates from elsewhere that the programs need, by what `cargo metadata` printed.
fn dependencies(game: Game, metadata: &Value) -> impl Iterator<Item = &Value> {
    let programs = list(&metadata["packages"])
        .filter(|package| game.packages().iter().any(|name| package["name"] == *name));
    let (mut pending, mut needed): (Vec<_>, _) =
        (programs.map(|package| &package["id"]).collect(), BTreeSet::new());
    while let Some(id) = pending.pop() {
        let node = list(&metadata["resolve"]["nodes"]).find(|node| node["id"] == *id);
        let is_linked = |edge: &&Value| list(&edge["dep_kinds"]).any(|kind| kind["kind"].is_null());
        let edges = node.into_iter().flat_map(|node| list(&node["deps"])).filter(is_linked);
        pending.extend(edges.map(|edge| &edge["pkg"]).filter(|id| needed.insert(id.as_str())));
    }
    list(&metadata["packages"]).filter(move |package| {
        needed.contains(&package["id"].as_str()) && !package["source"].is_null()
    })
}

/// At any depth, since a crate may carry a typeface or a library with terms of its own.
fn licence_files(folder: &Path) -> std::io::Result<Vec<PathBuf>> {
    let is_licence = |name: &str| {
        let name = name.to_lowercase();
        ["/licen", "/copying", "/notice", "/unlicense", "/ofl"]
            .iter()
            .any(|start| name.contains(start))
            && !name.ends_with(".rs")
    };
    let files = ringer_package::files_below(folder, "")?.into_iter();
    Ok(files.filter(|(name, _)| is_licence(name)).map(|(_, path)| path).collect())
}

/// Each text stands once, under the crates that have it.
pub fn text(game: Game, metadata: &Value) -> std::io::Result<String> {
    let section = |title: &str, text: &str| {
        format!("{0}\n{title}\n{0}\n\n{1}\n\n", "=".repeat(79), text.trim())
    };
    let mut whole = String::new();
    for (title, file) in OWN {
        whole += &section(title, &std::fs::read_to_string(game.ringer_sources().join(file))?);
    }
    let (mut index, mut texts) = (String::new(), BTreeMap::<String, Vec<String>>::new());
    for package in dependencies(game, metadata) {
        let field = |name: &str| package[name].as_str().unwrap_or_default();
        let title = format!("{} {}", field("name"), field("version"));
        let authors: Vec<_> = list(&package["authors"]).filter_map(Value::as_str).collect();
        index += &format!(
            "{title}: {}\n    {}\n",
            field("license"),
            [field("repository"), &authors.join(", ")].join(" ").trim()
        );
        for file in licence_files(&Path::new(field("manifest_path")).with_file_name(""))? {
            let text = String::from_utf8_lossy(&std::fs::read(file)?).replace('\r', "");
            texts.entry(text.trim().to_owned()).or_default().push(title.clone());
        }
    }
    whole += &section("The libraries, with their licences, sources and authors", &index);
    whole.extend(texts.iter().map(|(text, crates)| section(&crates.join("\n"), text)));
    Ok(whole)
}
