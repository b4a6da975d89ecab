//! What the fuzz targets share. `.fuzz/run` runs them.

pub mod stored;

use std::sync::{Arc, LazyLock};

use guessd::internals::{
    BuiltinPacks, Item, Options, Pack, PackSet, Puzzle, Report, Turn, Typed, import_table,
    import_word_list, revision, unpack,
};

static PACKS: LazyLock<PackSet> = LazyLock::new(|| PackSet::builtin(&BuiltinPacks::all()));

pub fn builtin_packs() -> impl Iterator<Item = &'static Arc<Pack>> {
    PACKS.ids().into_iter().map(|id| PACKS.get(id).unwrap())
}

/// The fuzzer's hook would abort at a decoder's panic that guessd catches. Any other panic still does.
pub fn allow_panics_in_libraries() {
    drop(std::panic::take_hook());
}

/// An item must be read back from each of its own spellings, and win against itself.
pub fn check_item(puzzle: &Puzzle, item: Item) {
    let shown = puzzle.show(item);
    assert_eq!(puzzle.parse(&Typed::Text(shown.text.to_string())), Ok(item), "{}", shown.text);
    if let Some(symbols) = shown.symbols {
        let typed = Typed::Symbols(symbols.iter().map(|id| id.to_string()).collect());
        assert_eq!(puzzle.parse(&typed), Ok(item), "{typed:?}");
    }
    assert!(puzzle.score(item, item).won());
    let turn = Turn { guess: item, mark: puzzle.score(item, puzzle.nth_secret(0)) };
    puzzle.hint(turn);
    puzzle.keyboard(&[turn]);
}

/// A pack that was accepted must come back from a store and open as a draft, and each of its secrets
/// must be winnable.
pub fn check_pack(pack: &Pack) {
    let stored = revision::encode(pack, [0; 16]).unwrap();
    let read_back = revision::decode(pack.revision, &stored).unwrap();
    assert_eq!(
        (&read_back.about, revision::encode(&read_back, [0; 16]).unwrap()),
        (&pack.about, stored)
    );
    unpack(pack).unwrap();
    for preset in &pack.about.presets {
        let puzzle = pack.puzzle(preset.rules.clone());
        let count = puzzle.secret_count();
        for n in (0..count.min(30)).chain([count / 3, count - 1]) {
            check_item(&puzzle, puzzle.nth_secret(n));
        }
    }
}

/// An import gives a sound pack, or faults in the person's own file and nothing else.
pub fn check_import(bytes: &[u8], as_words: bool) {
    allow_panics_in_libraries();
    let folder = tempfile::tempdir().unwrap();
    let (file, out) = (folder.path().join("input"), folder.path().join("pack"));
    std::fs::write(&file, bytes).unwrap();
    // With none, a list's script picks the language.
    let language = [None, Some("br"), Some("uz"), Some("ca")][bytes.len() % 4].map(Into::into);
    let (options, mut report) = (Options { language, ..Options::default() }, Report::default());
    let imported = match as_words {
        true => import_word_list(&file, None, &out, &options, &mut report),
        false => import_table(&file, &out, &options, &mut report),
    };
    assert_eq!(folder.path().read_dir().unwrap().count(), 1 + usize::from(imported.is_ok()));
    match imported {
        Ok(pack) => check_pack(&pack),
        Err(faults) => assert!(faults.to_string().starts_with(file.to_str().unwrap()), "{faults}"),
    }
}
