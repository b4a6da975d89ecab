//! Golden bytes of the older versions. If one of these fails, stores that people have can no longer be read.

mod version_2;

use std::fmt::Debug;

use jiff::civil::date;
use sha2::{Digest, Sha256};
use uuid::Uuid;

use super::{read, v1, v2};
use crate::clock::Moment;
use crate::fixtures::bytes;
use crate::format::{self, FinishedGame, HandleLink, LatestResults, Loadable, SavedGame, revision};
use crate::game::*;
use crate::player::*;
use crate::rules::{Feedback, Item, Mark, Mode, Pack, Repeats, Revision, Rules};
use crate::secret::{Commitment, Credential, Sealed};

/// `golden` is read as `value`, which today's format holds whole.
#[track_caller]
fn assert_golden<Base, R>(value: R, golden: &str)
where
    Base: serde::de::DeserializeOwned + Into<R>,
    R: Loadable + v2::Extended + Debug,
{
    assert_survives(read::record::<Base, R>(&bytes(golden)).unwrap().unwrap(), value);
}

#[track_caller]
fn assert_survives<R: Loadable + Debug>(read: R, expected: R) {
    let stored: R = format::decode(&format::encode(&read).unwrap()).unwrap();
    assert_eq!(format!("{stored:?}"), format!("{expected:?}"));
}

#[track_caller]
fn assert_golden_player(player: Player, has_totals: bool, golden: &str) {
    let read = read::record::<v1::Player, v2::Player>(&bytes(golden)).unwrap().unwrap();
    assert_eq!(read.has_totals, has_totals);
    assert_survives(read.player, player);
}

fn daily(golden: &str) -> v2::Daily {
    read::record::<v1::Daily, _>(&bytes(golden)).unwrap().unwrap()
}

/// `golden` is read under its old name, as the pack that `files` make.
#[track_caller]
fn assert_golden_pack(files: &[(&str, &str)], golden: &str) {
    let (pack, mut golden) = (Pack::from_files(files).unwrap(), bytes(golden));
    let digest = Sha256::digest(golden.strip_prefix(&[1]).unwrap_or(&golden));
    let name = Revision(*digest.first_chunk().unwrap());
    let read = read::pack(name, &golden).unwrap();
    let stored = revision::encode(&read, [0; 16]).unwrap();
    assert_eq!(stored, revision::encode(&pack, [0; 16]).unwrap());
    assert_eq!(read::pack(name, &stored).unwrap().revision, name);
    *golden.last_mut().unwrap() ^= 1;
    assert!(read::pack(name, &golden).is_err());
}

const SETUP: &str = "aa*8 03  06 01 02 0105 010a 0101 01020400";
const SEALED: &str = "bb*24 cc*32 01";
const DAY: &str = "dd*16 12";
const A_DAY: Day = Day { id: [0xdd; 16], final_at: Moment(9) };

fn shared() -> SharedSecret {
    let rules = Rules {
        mode: Mode::Strict,
        length: Some(5),
        symbol_count: Some(10),
        repeats: Some(Repeats::Guesses),
        attributes: Some([4, 0][..].into()),
        ..Rules::plain(6, Feedback::Counts)
    };
    SharedSecret {
        setup: Setup::new(Revision([0xaa; 8]), 3, rules),
        sealed: vec![Sealed { nonce: [0xbb; 24], ciphertext: [0xcc; 32], is_chosen: true }],
    }
}

#[test]
fn a_game_of_each_origin() {
    let challenge = ChallengeLink { code: "xyz".into(), expires_at: Moment(8) };
    let daily = DailyLink {
        date: date(2026, 1, 7),
        number: 7,
        is_ranked: true,
        is_on_its_date: true,
        day: A_DAY,
    };
    for (origin, golden) in [
        (Origin::Free, "00".to_owned()),
        (Origin::Challenge(challenge), format!("01 {SEALED} 'xyz 10")),
        (Origin::Daily(daily), format!("02 {SEALED} '2026-01-07 07 01 {DAY}")),
    ] {
        let sealed = (origin != Origin::Free).then_some(shared().sealed.remove(0));
        let marks = [Mark(2), Mark(5)][..].into();
        let state = State {
            setup: shared().setup,
            origin,
            owner: Some([0xee; 16]),
            boards: vec![Board { sealed, commitment: Commitment([0xff; 32]), marks }],
            guesses: [Item(300), Item(1)][..].into(),
            guessers: Vec::new(),
            created_at: Moment(1),
            finished_at: Some(Moment(2)),
            has_resigned: true,
            is_assisted: false,
        };
        assert_golden::<v1::Game, _>(
            SavedGame { state: Box::new(state), unsettled: Some(Moment(3)) },
            &format!("01 {SETUP} ff*32 {golden}  01 ee*16 0106  02 0104 01 00  02 ac0202 0105"),
        );
    }
}

#[test]
fn a_challenge_a_daily_and_an_owner() {
    assert_golden::<v1::SharedSecret, _>(shared(), &format!("01 {SETUP} {SEALED}"));
    let v2::Daily { secret, has_begun, spelling } = daily(&format!("01 {SETUP} {SEALED} 00"));
    assert_eq!((secret, has_begun, spelling), (shared(), false, None));
    assert_golden::<v1::HandleLink, _>(HandleLink(Uuid::from_bytes([0x11; 16])), "01 11*16");
}

#[test]
fn a_player() {
    let [first, last, lost] = [1, 2, 3].map(|day| date(2026, 1, day));
    let (game, pack, preset) = (Uuid::from_bytes([0x33; 16]), "pin".to_owned(), "easy".to_owned());
    let stats = Stats {
        pack: pack.clone(),
        preset: preset.clone(),
        is_daily: true,
        tally: Tally { played: 9, distribution: [(3, 8)].into() },
        best_streak: 7,
        streak: 6,
        runs: vec![Run { first, last }],
        last_loss: Some(lost),
        totals: Vec::new(),
        imported: None,
    };
    let player = Player {
        life: Life::Erasing,
        handle: [0x11; 16],
        tokens: vec![Credential([0x22; 32])],
        external_id: Some("u1".into()),
        name: Some("Ada".into()),
        created_at: Moment(1),
        has_finished_a_game: true,
        groups: vec![Membership { group: "club".into(), joined_at: Moment(2) }],
        recent: vec![game],
        open: vec![OpenGame {
            game,
            pack,
            preset,
            date: Some(first),
            counts: true,
            stored_by: Moment(3),
            later_wins: 0,
            is_archive: false,
            is_struck: false,
        }],
        tries: vec![DailyTry { day: A_DAY, is_ranked: true, is_spent: false }],
        placings: vec![Placing { day: A_DAY, guesses: 4, millis: 300, is_struck: false }],
        stale_leaderboards: vec![Leaderboard::Winners { day: A_DAY, group: Some("club".into()) }],
        stats: vec![stats],
        ..Player::default()
    };
    let golden = format!(
        "01  01 11*16 01 22*32 01 'u1 01 'Ada 02 01  01 'club 04  01 33*16
        01 33*16 'pin 'easy 01 '2026-01-01 01 06  01 {DAY} 01 00  01 {DAY} 04 ac02  01 {DAY} 01 'club
        01 'pin 'easy 01 09 010308 07 06 01 '2026-01-01 '2026-01-02 01 '2026-01-03"
    );
    assert_golden_player(player, false, &golden);
}

#[test]
fn a_player_with_wins_since_an_open_game() {
    let open = |later_wins| OpenGame {
        game: Uuid::from_bytes([0x33; 16]),
        pack: "pin".into(),
        preset: "easy".into(),
        date: None,
        counts: true,
        stored_by: Moment(3),
        later_wins,
        is_archive: false,
        is_struck: false,
    };
    let player = Player { open: vec![open(5), open(0)], ..Player::new([0x11; 16], Moment(1)) };
    let game = "33*16 'pin 'easy 00 01 06";
    assert_golden_player(
        player,
        false,
        &format!("02  00 11*16 00*3 02 00*3 02 {game} {game} 00*4  01 00 020500"),
    );
    assert!(
        read::record::<v1::HandleLink, HandleLink>(&bytes("02 11*16  01 00 0105"))
            .unwrap_err()
            .is_damage
    );
}

#[test]
fn a_words_pack_of_each_version() {
    let manifest = "kind = 'words'\nalphabet = 'ab'\nread_as = { c = 'a' }";
    let files = [("pack.toml", manifest), ("answers.txt", "ab"), ("never-shown.txt", "bb")];

    let (words, about) =
        ("02 'en 02 'a 'b 01 02 04 00010101 01 00 00", "'test 'test 00 00 'en '2026-01-01");
    let (presets, additions) =
        ("00 01 'classic 'Classic 06 00 00 0102 00 00 00", "02 00 01 'c 'a 01 01 01 01");
    assert_golden_pack(&files, &format!("02 {words} {about} {presets} {additions}"));
    let files = [
        ("pack.toml", "kind = 'words'\nalphabet = 'ab'"),
        ("answers.txt", "ab"),
        ("guesses.txt", "bb"),
    ];
    assert_golden_pack(&files, &format!("01 {words} {about} {presets}"));
}
