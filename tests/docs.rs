//! Every link in the manual leads somewhere, and the README leads to every page.
#![allow(clippy::unwrap_used)]

use std::fs;
use std::path::{Path, PathBuf};

use pulldown_cmark::{Event, Options, Parser, Tag};

const ROOT: &str = env!("CARGO_MANIFEST_DIR");

fn pages() -> Vec<PathBuf> {
    let children = |path: PathBuf| path.read_dir().unwrap().map(|entry| entry.unwrap().path());
    let folders = children(Path::new(ROOT).join("docs")).filter(|path| path.is_dir());
    folders
        .flat_map(children)
        .filter(|path| path.extension().is_some_and(|it| it == "md"))
        .collect()
}

/// Those within the repository, each with the part after its `#`.
fn links(page: &Path) -> Vec<(PathBuf, String)> {
    let text = fs::read_to_string(page).unwrap();
    let urls = Parser::new_ext(&text, Options::ENABLE_TABLES).filter_map(|event| match event {
        Event::Start(Tag::Link { dest_url, .. } | Tag::Image { dest_url, .. }) => Some(dest_url),
        _ => None,
    });
    let resolve = |url: &str| {
        let (path, anchor) = url.split_once('#').unwrap_or((url, ""));
        let file = if path.is_empty() { page.to_owned() } else { page.with_file_name(path) };
        (file, anchor.to_owned())
    };
    urls.filter(|url| !url.contains("://")).map(|url| resolve(&url)).collect()
}

/// As GitHub makes them from the headings.
fn anchors(page: &Path) -> Vec<String> {
    let anchor = |heading: &str| {
        let dashed = heading.trim_start_matches('#').trim().to_lowercase().replace(' ', "-");
        dashed.replace(|c: char| !c.is_alphanumeric() && !"-_".contains(c), "")
    };
    fs::read_to_string(page)
        .unwrap()
        .lines()
        .filter(|it| it.starts_with("##"))
        .map(anchor)
        .collect()
}

#[test]
fn every_link_leads_somewhere() {
    let others = ["README.md", "CHANGELOG.md", "data/README.md", "web/client/README.md"];
    for page in pages().into_iter().chain(others.map(|name| Path::new(ROOT).join(name))) {
        for (file, anchor) in links(&page) {
            let is_there = file.exists() && (anchor.is_empty() || anchors(&file).contains(&anchor));
            assert!(is_there, "{} links to {}#{anchor}", page.display(), file.display());
        }
    }
}

#[test]
fn the_readme_lists_every_page() {
    let listed = links(&Path::new(ROOT).join("README.md"));
    for page in pages() {
        assert!(listed.iter().any(|(file, _)| *file == page), "{}", page.display());
    }
}
