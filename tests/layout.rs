//! The rules of `docs/contribute/architecture.md` that the compiler does not check.
#![allow(clippy::unwrap_used)]

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

use syn::visit::Visit;

/// Each top-level module imports only those before it.
const LAYERS: &str = "cbor text clock calendar daily_zone refusal metrics bill limits store whole_file http_client media rules secret solver game \
    player room shelf draft format pack site import play migrate api cli";

/// Crates, and the only top-level modules that may name them.
const CONFINED: [(&str, &[&str]); 5] = [
    ("postcard", &["format", "migrate"]),
    ("clap", &["cli"]),
    ("actix_web", &["api", "cli"]),
    ("tokio", &["bill", "limits", "store", "play", "migrate", "api", "cli"]),
    ("rand", &["store", "secret", "import", "play", "migrate", "api", "cli"]),
];

/// A module's or an item's path.
type Name = Vec<String>;

/// Every path that a file names, outside its tests.
#[derive(Default)]
struct Names(Vec<Name>);

impl Names {
    fn add_tree(&mut self, prefix: &[String], tree: &syn::UseTree) {
        let with = |step: &syn::Ident| [prefix, &[step.to_string()]].concat();
        match tree {
            syn::UseTree::Path(path) => self.add_tree(&with(&path.ident), &path.tree),
            syn::UseTree::Name(name) => self.0.push(with(&name.ident)),
            syn::UseTree::Rename(name) => self.0.push(with(&name.ident)),
            syn::UseTree::Glob(_) => self.0.push(prefix.to_vec()),
            syn::UseTree::Group(group) => {
                group.items.iter().for_each(|it| self.add_tree(prefix, it))
            }
        }
    }
}

impl Visit<'_> for Names {
    fn visit_item_mod(&mut self, _: &syn::ItemMod) {}

    fn visit_item_use(&mut self, item: &syn::ItemUse) {
        self.add_tree(&[], &item.tree);
    }

    fn visit_vis_restricted(&mut self, _: &syn::VisRestricted) {}

    /// syn leaves what is in `#[derive(..)]` as tokens.
    fn visit_attribute(&mut self, attribute: &syn::Attribute) {
        self.visit_path(attribute.path());
        if attribute.path().is_ident("derive") {
            let visit = |derived: syn::meta::ParseNestedMeta| {
                self.visit_path(&derived.path);
                Ok(())
            };
            attribute.parse_nested_meta(visit).unwrap();
        }
    }

    fn visit_path(&mut self, path: &syn::Path) {
        if path.segments.len() > 1 {
            self.0.push(path.segments.iter().map(|step| step.ident.to_string()).collect());
        }
        syn::visit::visit_path(self, path);
    }
}

fn read_modules(path: &Path, module: Name, found: &mut BTreeMap<Name, Vec<Name>>) {
    for path in path.read_dir().unwrap().map(|entry| entry.unwrap().path()) {
        let stem = path.file_stem().unwrap().to_str().unwrap().to_owned();
        let own = if stem == "mod" {
            module.clone()
        } else {
            [&module[..], std::slice::from_ref(&stem)].concat()
        };
        if ["tests", "fixtures", "lib", "main"].contains(&&*stem) {
            continue;
        } else if path.is_dir() {
            read_modules(&path, own, found);
        } else if path.extension().is_some_and(|ending| ending == "rs") {
            let mut names = Names::default();
            names.visit_file(&syn::parse_file(&std::fs::read_to_string(path).unwrap()).unwrap());
            found.insert(own, names.0);
        }
    }
}

fn modules() -> BTreeMap<Name, Vec<Name>> {
    let mut found = BTreeMap::new();
    read_modules(&Path::new(env!("CARGO_MANIFEST_DIR")).join("src"), Vec::new(), &mut found);
    assert!(found.len() > 100);
    found
}

/// For each module, the others that it imports.
fn imports() -> BTreeMap<Name, BTreeSet<Name>> {
    let modules = modules();
    let resolve = |from: &Name, name: &Name| {
        let mut at = from.clone();
        for step in name {
            match step.as_str() {
                "crate" => at.clear(),
                "super" => drop(at.pop()),
                _ if modules.contains_key(&[&at[..], std::slice::from_ref(step)].concat()) => {
                    at.push(step.clone())
                }
                _ => break,
            }
        }
        Some(at).filter(|at| at != from)
    };
    let of = |from: &Name| modules[from].iter().filter_map(|name| resolve(from, name)).collect();
    modules.keys().map(|from| (from.clone(), of(from))).collect()
}

#[test]
fn no_files_import_each_other_in_a_circle() {
    let mut left = imports();
    // Takes away whatever imports nothing that is left. A circle never goes.
    while let Some(leaf) =
        left.keys().find(|from| left[*from].iter().all(|to| !left.contains_key(to)))
    {
        left.remove(&leaf.clone());
    }
    assert!(left.is_empty(), "in a circle, or importing one: {:?}", left.keys());
}

#[test]
fn folders_import_only_lower_ones() {
    let layer = |module: &Name| LAYERS.split(' ').position(|layer| layer == module[0]).unwrap();
    let imports = imports();
    assert!(
        imports[&vec!["game".to_owned(), "step".to_owned()]].contains(&vec!["rules".to_owned()])
    );
    for (from, to) in imports.iter().flat_map(|(from, all)| all.iter().map(move |to| (from, to))) {
        assert!(layer(to) <= layer(from), "{from:?} imports {to:?}");
        let is_pure = ["rules", "secret", "solver", "game", "player"].contains(&&*from[0]);
        assert!(!is_pure || !["store", "bill"].contains(&&*to[0]), "{from:?} imports {to:?}");
    }
}

#[test]
fn plumbing_stays_in_its_folder() {
    let modules = modules();
    for (library, allowed) in CONFINED {
        let users = modules.iter().filter(|(_, names)| names.iter().any(|name| name[0] == library));
        let users: BTreeSet<&str> = users.map(|(module, _)| module[0].as_str()).collect();
        assert!(
            !users.is_empty() && users.iter().all(|it| allowed.contains(it)),
            "{library}: {users:?}"
        );
    }
}

#[test]
fn plays_subjects_use_only_those_before_them() {
    let order = "queue caller work storage packs site activity sessions rooms players games dailies drafts hosting leaderboards groups operating services";
    let place = |module: &Name| order.split(' ').position(|subject| subject == module[1]).unwrap();
    let in_play = |module: &&Name| module[0] == "play" && module.len() > 1;
    let (imports, mut checked) = (imports(), 0);
    for from in imports.keys().filter(in_play) {
        for to in imports[from].iter().filter(in_play) {
            assert!(place(to) <= place(from), "{from:?} imports {to:?}");
            checked += 1;
        }
    }
    assert!(checked > 100);
}
