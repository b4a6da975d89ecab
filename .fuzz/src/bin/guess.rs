//! Any text as a guess in each kind of game. `|` splits it into an array.
#![no_main]

use std::sync::{Arc, LazyLock};

use guessd::internals::{BuiltinPacks, NewPack, Pack, PackSet, Puzzle, Typed};

fn words(language: &str, answers: &str) -> Arc<Pack> {
    let manifest = format!("kind = 'words'\nlanguage = '{language}'");
    let texts = vec![("pack.toml", manifest), ("answers.txt", answers.replace(' ', "\n"))];
    NewPack { texts, ..NewPack::default() }.check(language).unwrap().loaded.pack
}

static PUZZLES: LazyLock<Vec<Puzzle>> = LazyLock::new(|| {
    let builtin = PackSet::builtin(&BuiltinPacks::all());
    let own = [words("tr", "ıs is şu öz"), words("vi", "ấy ăn đi"), words("hi", "पानी घर नदी")];
    let packs = builtin.ids().into_iter().map(|id| builtin.get(id).unwrap()).chain(&own);
    packs
        .flat_map(|pack| pack.about.presets.iter().map(|preset| pack.puzzle(preset.rules.clone())))
        .collect()
});

libfuzzer_sys::fuzz_target!(|text: &str| {
    let typed = match text.contains('|') {
        true => Typed::Symbols(text.split('|').map(String::from).collect()),
        false => text.into(),
    };
    for puzzle in PUZZLES.iter() {
        match puzzle.parse(&typed) {
            Ok(item) => guessd_fuzz::check_item(puzzle, item),
            Err(refusal) => assert!(!refusal.detail.contains(char::is_control), "{refusal:?}"),
        }
    }
});
