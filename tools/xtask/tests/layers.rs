//! No modules import each other, directly or round a ring.
//!
//! A module counts together with those inside it, and is compared with its siblings. It may use
//! what its parents define. Unit tests may use anything.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;
use syn::visit::{self, Visit};
use syn::{ItemMod, ItemUse, UseTree};

type ModulePath = Vec<String>;

/// The paths that one file names, as they are written.
#[derive(Default)]
struct Mentions {
    imports: Vec<ModulePath>,
    others: Vec<ModulePath>,
}

fn leaves(tree: &UseTree, stem: &[String]) -> Vec<ModulePath> {
    let with = |name: &syn::Ident| [stem, &[name.to_string()]].concat();
    match tree {
        UseTree::Path(path) => leaves(&path.tree, &with(&path.ident)),
        UseTree::Name(name) => vec![with(&name.ident)],
        UseTree::Rename(rename) => vec![with(&rename.ident)],
        UseTree::Glob(_) => vec![stem.to_vec()],
        UseTree::Group(group) => group.items.iter().flat_map(|it| leaves(it, stem)).collect(),
    }
}

impl Visit<'_> for Mentions {
    fn visit_item_use(&mut self, item: &ItemUse) {
        self.imports.extend(leaves(&item.tree, &[]));
    }

    fn visit_path(&mut self, path: &syn::Path) {
        self.others.push(path.segments.iter().map(|part| part.ident.to_string()).collect());
        visit::visit_path(self, path);
    }

    fn visit_item_mod(&mut self, item: &ItemMod) {
        if item.ident != "tests" {
            visit::visit_item_mod(self, item);
        }
    }
}

struct Crate(BTreeMap<ModulePath, Mentions>);

impl Crate {
    /// From the text of each file, by its path below `src`.
    fn of(files: impl IntoIterator<Item = (String, String)>) -> Self {
        let modules = files.into_iter().map(|(file, text)| {
            let names = file.trim_end_matches(".rs").split('/');
            let names = names.filter(|name| !["mod", "lib", "main"].contains(name));
            let mut mentions = Mentions::default();
            mentions.visit_file(&syn::parse_file(&text).unwrap());
            (names.map(str::to_owned).collect(), mentions)
        });
        Self(modules.collect())
    }

    /// The module that defines what `from` calls `path`; none for another crate's.
    fn home_of(&self, from: &[String], path: &[String]) -> Option<ModulePath> {
        let ups = path.iter().take_while(|part| *part == "super").count();
        let whole = match path.first()?.as_str() {
            "crate" => path[1..].to_vec(),
            _ => [&from[..from.len().checked_sub(ups)?], &path[ups..]].concat(),
        };
        let depth = (0..=whole.len()).rfind(|&depth| self.0.contains_key(&whole[..depth]))?;
        let (module, rest) = whole.split_at(depth);
        // One that only passes the item on is not its home.
        let mut imports = self.0[module].imports.iter().filter(|_| module != from);
        match imports.find(|import| import.last() == rest.first()) {
            Some(import) => self.home_of(module, import),
            None => Some(module.to_vec()),
        }
    }

    /// Each import that lies on a ring.
    fn rings(&self) -> Vec<String> {
        let mut uses = BTreeSet::new();
        for (module, mentions) in &self.0 {
            let paths = mentions.imports.iter().chain(&mentions.others);
            for home in paths.filter_map(|path| self.home_of(module, path)) {
                if let Some(fork) = module.iter().zip(&home).position(|(own, other)| own != other) {
                    uses.insert((module[..=fork].join("::"), home[..=fork].join("::")));
                }
            }
        }
        let leads_back = |(user, used): &&(String, String)| {
            let (mut reached, mut pending) = (BTreeSet::new(), vec![used]);
            while let Some(next) = pending.pop() {
                let onward = uses.iter().filter(|(from, to)| from == next && reached.insert(to));
                pending.extend(onward.map(|(_, to)| to));
            }
            reached.contains(user)
        };
        uses.iter().filter(leads_back).map(|(user, used)| format!("{user} uses {used}")).collect()
    }
}

#[test]
fn a_ring_is_found_through_a_parent_that_passes_items_on() {
    let files = [
        ("lib.rs", "pub use a::A; pub use b::B;"),
        ("a/mod.rs", "pub use inner::A;"),
        ("a/inner.rs", "use crate::B;"),
        ("b.rs", "fn f() -> crate::c::C {}"),
        ("c.rs", "use super::{A, d::D};"),
        ("d.rs", "mod tests { use crate::A; }"),
    ];
    let rings = Crate::of(files.map(|(file, text)| (file.to_owned(), text.to_owned()))).rings();
    assert_eq!(rings, ["a uses b", "b uses c", "c uses a"]);
}

#[test]
fn no_modules_import_each_other() {
    let checkout = Path::new(env!("CARGO_MANIFEST_DIR")).join("../..");
    let manifest = std::fs::read_to_string(checkout.join("Cargo.toml")).unwrap();
    let members = manifest.split_once("members = [").unwrap().1.split_once(']').unwrap().0;
    let folders = members.split('"').skip(1).step_by(2).flat_map(|member| {
        let Some(parent) = member.strip_suffix("/*") else { return vec![checkout.join(member)] };
        checkout.join(parent).read_dir().unwrap().map(|entry| entry.unwrap().path()).collect()
    });
    for folder in folders.filter(|folder| !folder.ends_with("tests")) {
        let member = folder.display();
        let files = ringer_package::files_below(&folder.join("src"), "").unwrap();
        let sources = files.into_iter().filter(|(name, _)| name.ends_with(".rs"));
        let texts = sources.filter(|(name, _)| !name.ends_with("/tests.rs")).map(|(name, file)| {
            (name.trim_start_matches('/').to_owned(), std::fs::read_to_string(file).unwrap())
        });
        let found = Crate::of(texts);
        assert!(found.0.contains_key(&Vec::new()), "{member} has no root");
        assert_eq!(found.rings(), [""; 0], "in {member}");
    }
}
