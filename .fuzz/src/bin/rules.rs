//! Any JSON as a request's rules, in each built-in pack. Rules that are taken make a winnable game.
#![no_main]

use guessd::internals::RuleChanges;
use guessd_fuzz::builtin_packs;

libfuzzer_sys::fuzz_target!(|json: &[u8]| {
    let Ok(changes) = serde_json::from_slice::<RuleChanges>(json) else { return };
    for pack in builtin_packs() {
        match pack.rules(0, &changes) {
            Ok(rules) => {
                let puzzle = pack.puzzle(rules);
                for n in [0, puzzle.secret_count() / 3, puzzle.secret_count() - 1] {
                    guessd_fuzz::check_item(&puzzle, puzzle.nth_secret(n));
                }
            }
            Err(refusal) => assert!(!refusal.detail.contains(char::is_control), "{refusal:?}"),
        }
    }
});
