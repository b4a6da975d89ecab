use std::collections::HashMap;

use serde_json::json;

use super::*;
use crate::fixtures::puzzle;
use crate::secret::{Commitment, salt};

fn key() -> ServerKey {
    ServerKey::new(b"0123456789abcdef0123456789abcdef")
}

/// The values were computed apart, with Python's `hmac`, `hashlib` and `itertools`.
#[test]
fn the_draw_the_salt_and_the_commitment_never_change() {
    let (key, pin) = (key(), puzzle("pin", json!({})));
    for (id, text, known_salt, commitment) in [
        (
            1,
            "25609",
            "997ddbb2002d093b4f0b658e37dcd2b901802883a944c1f97355e7215f109b55",
            "e7959560f3dd181b45009fc09e8f05bdf55357c988f1b6ebbe51d0e00bbcc09f",
        ),
        (
            2,
            "89217",
            "5881b8bafc87b4b24bc80b6227ab82c681921c24c8a6581d75023fc599d74942",
            "e9ef4bee50e71e34e4583522f9e5c2dbb249a6077e8b88924ef0db3a7b2dc102",
        ),
    ] {
        let id = Uuid::from_u128(id);
        assert_eq!(pin.show(Secrets::draw(&key, id, &pin).0[0]).text, text);
        assert_eq!(salt(&key, id, 0), known_salt);
        assert_eq!(hex::encode(Commitment::new(known_salt, text).0), commitment);
    }
}

#[test]
fn every_secret_comes_evenly() {
    for (pack, rules) in [
        ("colors", json!({})),
        ("champions", json!({})),
        ("pin", json!({"length": 2, "repeats": "any"})),
    ] {
        let (key, puzzle) = (key(), puzzle(pack, rules));
        let (secrets, each) = (puzzle.secret_count(), 100);
        let mut counts: HashMap<Item, f64> = HashMap::new();
        for id in 0..secrets * each {
            *counts.entry(Secrets::draw(&key, Uuid::from_u128(id), &puzzle).0[0]).or_default() +=
                1.0;
        }
        assert_eq!(counts.len() as u128, secrets, "{pack}");
        let chi_squared: f64 =
            counts.values().map(|count| (count - each as f64).powi(2) / each as f64).sum();
        let freedom = secrets as f64 - 1.0;
        assert!(chi_squared < freedom + 4.0 * (2.0 * freedom).sqrt(), "{pack}: {chi_squared}");
    }
}

#[test]
fn a_number_from_the_incomplete_last_run_is_passed_over() {
    assert_eq!(below(10, |attempt| [u128::MAX, u128::MAX - 5, 37][attempt as usize]), 7);
    assert_eq!(below(10, |attempt| [u128::MAX - 6, 37][attempt as usize]), 9);
}

#[test]
fn a_sealed_secret_opens_only_with_its_key() {
    let (key, pin) = (key(), puzzle("pin", json!({})));
    let secret = Secrets::chosen(&pin, &Chosen::One("01234".into())).unwrap();
    let sealed = secret.seal(&key, false).unwrap();
    assert_eq!(Secrets::open(&key, &pin, &sealed).unwrap().0, secret.0);
    assert!(Secrets::open(&ServerKey::random(), &pin, &sealed).is_err());
    assert!(Secrets::open(&key, &puzzle("pin", json!({"boards": 2})), &sealed).is_err());
    assert_ne!(secret.seal(&key, false).unwrap(), sealed);
    assert_eq!(format!("{secret:?}"), "Secrets(..)");
}

/// The values were computed apart, with Python's `hmac` and `itertools`.
#[test]
fn the_draws_and_salts_of_further_boards_never_change() {
    let (key, pin, id) = (key(), puzzle("pin", json!({"boards": 3})), Uuid::from_u128(1));
    let texts = Vec::from_iter(Secrets::draw(&key, id, &pin).0.iter().map(|&it| pin.show(it).text));
    assert_eq!(texts, ["25609", "42019", "23619"]);
    assert_eq!(
        salt(&key, id, 2),
        "22ae0db990af9e00c3752d672a042f714991e53b7339ea24f3288b9af501fe57"
    );
}

#[test]
fn every_list_of_different_secrets_comes_evenly() {
    let rules = json!({"length": 2, "symbol_count": 3, "boards": 3});
    let (key, colors, mut counts) = (key(), puzzle("colors", rules), HashMap::<_, f64>::new());
    for id in 0..12_000 {
        let secrets = Secrets::draw(&key, Uuid::from_u128(id), &colors).0;
        assert!(secrets[0] != secrets[1] && !secrets[..2].contains(&secrets[2]));
        *counts.entry(secrets).or_default() += 1.0;
    }
    let chi_squared: f64 = counts.values().map(|count| (count - 100.0).powi(2) / 100.0).sum();
    assert!(counts.len() == 6 * 5 * 4 && chi_squared < 181.0, "{chi_squared}");
}

#[test]
fn the_boards_of_untouched_dates_share_no_secret_within_a_round() {
    for boards in [2, 5, 24] {
        let (key, colors) = (key(), puzzle("colors", json!({"boards": boards})));
        let days = 24 / boards;
        for round in 0..20 {
            let daily = |day| Secrets::of_archive(&key, "a", "b", round * days + day, &colors).0;
            let secrets: std::collections::HashSet<Item> = (1..=days).flat_map(daily).collect();
            assert_eq!(secrets.len() as u32, days * boards);
        }
    }
}

#[test]
fn untouched_dates_come_in_shuffled_rounds_and_never_run_out() {
    let (key, champions) = (key(), puzzle("champions", json!({})));
    let round = |round: u32| {
        (1..=173)
            .map(|day| {
                Secrets::of_archive(&key, "champions", "classic", round * 173 + day, &champions).0
                    [0]
            })
            .collect::<Vec<_>>()
    };
    for secrets in [round(0), round(1)] {
        assert_eq!(secrets.into_iter().collect::<std::collections::HashSet<_>>().len(), 173);
    }
    assert_ne!(round(0), round(1));
    let largest = puzzle("colors", json!({"symbol_count": 12, "length": 12, "repeats": "any"}));
    assert_ne!(
        Secrets::of_archive(&key, "a", "b", 1, &largest).0[0],
        Secrets::of_archive(&key, "a", "c", 1, &largest).0[0]
    );
}

#[test]
fn a_credential_matches_only_its_secret_and_never_shows_it() {
    let credential = crate::secret::Credential::new(b"token");
    assert!(credential.matches(b"token") && !credential.matches(b"tokem"));
    assert_eq!(format!("{credential:?}"), "Credential(..)");
}

#[test]
fn a_sealed_secret_that_the_rules_cannot_have_is_refused() {
    let key = key();
    let sealed = Secrets([Item(172)].into()).seal(&key, false).unwrap();
    let open = |pack| Secrets::open(&key, &puzzle(pack, json!({})), &sealed);
    assert!(open("champions").is_ok() && open("champions-2022").is_err());
}

#[test]
fn only_a_key_that_nobody_gave_shows_its_material() {
    let own = ServerKey::random();
    let again = ServerKey::new(own.own_material().unwrap().as_bytes());
    assert!(again.fingerprint() == own.fingerprint() && again.own_material().is_none());
}
