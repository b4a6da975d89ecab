//! Any text as a guess in each kind of game, and as a search. `|` splits it into an array.
#![no_main]

use std::sync::{Arc, LazyLock};

use guessd::internals::{NewPack, Pack, Puzzle, Typed};
use guessd_fuzz::builtin_packs;

fn words(language: &str, answers: &str) -> Arc<Pack> {
    let manifest = format!("kind = 'words'\nlanguage = '{language}'");
    let texts = vec![("pack.toml", manifest), ("answers.txt", answers.replace(' ', "\n"))];
    NewPack { texts, ..NewPack::default() }.check(language).unwrap().loaded.pack
}

static PUZZLES: LazyLock<Vec<Puzzle>> = LazyLock::new(|| {
    let own = [words("tr", "ıs is şu öz"), words("vi", "ấy ăn đi"), words("hi", "पानी घर नदी")];
    let packs = builtin_packs().cloned().chain(own);
    packs
        .flat_map(|pack| {
            Vec::from_iter(
                pack.about.presets.iter().map(|preset| pack.puzzle(preset.rules.clone())),
            )
        })
        .collect()
});

libfuzzer_sys::fuzz_target!(|text: &str| {
    let typed = match text.contains('|') {
        true => Typed::Symbols(text.split('|').map(String::from).collect()),
        false => text.into(),
    };
    for catalog in builtin_packs().filter_map(|pack| pack.catalog()) {
        assert!(catalog.search(text, 10).len() <= 10);
    }
    for puzzle in PUZZLES.iter() {
        match puzzle.parse(&typed) {
            Ok(item) => guessd_fuzz::check_item(puzzle, item),
            Err(refusal) => assert!(!refusal.detail.contains(char::is_control), "{refusal:?}"),
        }
    }
});
