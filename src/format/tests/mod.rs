//! Golden bytes. If one of these fails, stores that people have can no longer be read.

mod version_2;

use std::collections::BTreeMap;
use std::fmt::Debug;

use jiff::civil::date;
use serde_json::Value;
use sha2::{Digest, Sha256};
use uuid::Uuid;

use super::backup::{BackupError, BackupReader, BackupWriter};
use super::*;
use crate::clock::Moment;
use crate::game::*;
use crate::player::*;
use crate::rules::{Feedback, Item, Mark, Mode, Pack, Repeats, Revision, Rules};
use crate::secret::{Commitment, Credential, Sealed, ServerKey};
use crate::store::{Exported, Key, NewScore, Record, Score, Table};

/// Hex, where `aa*3` is `aaaaaa`, and `'text` is that text after its length.
fn bytes(parts: &str) -> Vec<u8> {
    let part = |part: &str| match (part.strip_prefix('\''), part.split_once('*')) {
        (Some(text), _) => [&[text.len() as u8], text.as_bytes()].concat(),
        (_, Some((byte, times))) => hex::decode(byte).unwrap().repeat(times.parse().unwrap()),
        _ => hex::decode(part).unwrap(),
    };
    parts.split_whitespace().flat_map(part).collect()
}

#[track_caller]
fn assert_golden<R: Storable + Debug>(value: R, golden: &str) {
    assert_eq!(hex::encode(encode(&value).unwrap()), hex::encode(bytes(golden)));
    assert_eq!(format!("{:?}", decode::<R>(&bytes(golden)).unwrap()), format!("{value:?}"));
}

const FINGERPRINT: &str = "d01aed8d9ef32dedbe43f0f24284ce8422a94ff12212c9bcb6f790c7a97d8ed9";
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
        setup: Setup { revision: Revision([0xaa; 8]), preset: 3, rules },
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
        assert_golden(
            SavedGame { state, unsettled: Some(Moment(3)) },
            &format!("01 {SETUP} ff*32 {golden}  01 ee*16 0106  02 0104 01 00  02 ac0202 0105"),
        );
    }
}

#[test]
fn a_challenge_a_daily_and_an_owner() {
    assert_golden(shared(), &format!("01 {SETUP} {SEALED}"));
    assert_golden(
        DailySecret { secret: shared(), spelling: None, has_begun: false },
        &format!("01 {SETUP} {SEALED} 00"),
    );
    assert_golden(HandleLink(Uuid::from_bytes([0x11; 16])), "01 11*16");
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
    };
    let player = Player {
        life: Life::Erasing,
        handle: [0x11; 16],
        token: Some(Credential([0x22; 32])),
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
        }],
        tries: vec![DailyTry { day: A_DAY, is_ranked: true, is_spent: false }],
        placings: vec![Placing { day: A_DAY, guesses: 4, millis: 300, is_struck: false }],
        stale_leaderboards: vec![Leaderboard::Winners { day: A_DAY, group: Some("club".into()) }],
        stats: vec![stats],
        lacks_totals: true,
        ..Player::default()
    };
    let golden = format!(
        "01  01 11*16 01 22*32 01 'u1 01 'Ada 02 01  01 'club 04  01 33*16
        01 33*16 'pin 'easy 01 '2026-01-01 01 06  01 {DAY} 01 00  01 {DAY} 04 ac02  01 {DAY} 01 'club
        01 'pin 'easy 01 09 010308 07 06 01 '2026-01-01 '2026-01-02 01 '2026-01-03"
    );
    assert_golden(player, &golden);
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
    };
    let player = Player {
        open: vec![open(5), open(0)],
        lacks_totals: true,
        ..Player::new([0x11; 16], Moment(1))
    };
    let game = "33*16 'pin 'easy 00 01 06";
    assert_golden(
        player,
        &format!("02  00 11*16 00*3 02 00*3 02 {game} {game} 00*4  01 00 020500"),
    );
    assert!(decode::<HandleLink>(&bytes("02 11*16  01 00 0105")).unwrap_err().is_damage);
}

#[test]
fn a_record_of_a_later_version_or_cut_short_is_refused() {
    let cause = |golden| decode::<HandleLink>(&bytes(golden)).unwrap_err().cause.unwrap();
    assert!(cause("7f 11*16").contains("a format that this release cannot read"));
    assert!(cause("01 11*15").contains("a record in Owners is damaged"));
}

/// The names are those that `guessd check` of version 1 gives these files.
#[test]
fn a_revision_of_each_kind_keeps_its_name() {
    let catalog = "kind = 'catalog'\nattributes = [{key = 'n', type = 'number', near = 1}]";
    for (files, name) in [
        (
            &[("pack.toml", "kind = 'code'\nsymbols = [{id = 'red'}, {id = 'tan'}]")][..],
            "747d6ba1c4cbf012",
        ),
        (&[("pack.toml", "kind = 'words'"), ("answers.txt", "café\ntea")], "6f1846b284d7f86b"),
        (&[("pack.toml", catalog), ("entries.csv", "name,n\nAnt,6\nEel,")], "9e87df50f034a9d5"),
    ] {
        let pack = Pack::from_files(files).unwrap();
        assert_eq!(pack.revision.to_string(), name);
        let mut stored = revision::encode(&pack).unwrap();
        assert_eq!(revision::decode(pack.revision, &stored).unwrap().about, pack.about);
        *stored.last_mut().unwrap() ^= 1;
        assert!(revision::decode(pack.revision, &stored).is_none());
    }
}

#[test]
fn only_a_pack_that_needs_version_2_is_stored_in_it() {
    let manifest = "kind = 'words'\nalphabet = 'ab'\nread_as = { c = 'a' }";
    let files = [("pack.toml", manifest), ("answers.txt", "ab"), ("never-shown.txt", "bb")];
    let pack = Pack::from_files(&files).unwrap();
    let (words, about) =
        ("02 'en 02 'a 'b 01 02 04 00010101 01 00 00", "'test 'test 00 00 'en '2026-01-01");
    let (presets, additions) =
        ("00 01 'classic 'Classic 06 00 00 0102 00 00 00", "02 00 01 'c 'a 01 01 01 01");
    let golden = bytes(&format!("02 {words} {about} {presets} {additions}"));
    assert_eq!(hex::encode(revision::encode(&pack).unwrap()), hex::encode(&golden));
    assert_eq!(pack.revision.0, Sha256::digest(&golden)[..8]);
    let read = revision::decode(pack.revision, &golden).unwrap();
    assert_eq!(revision::encode(&read).unwrap(), golden);
}

#[test]
fn every_record_that_version_1_wrote_is_written_again_to_the_byte() {
    fn again<R: Storable>(bytes: &[u8]) -> Vec<u8> {
        encode(&decode::<R>(bytes).unwrap()).unwrap().into()
    }
    let zip = std::io::Cursor::new(include_bytes!("../../../tests/fixtures/format-1.zip"));
    let mut zip = zip::ZipArchive::new(zip).unwrap();
    let redis: BTreeMap<String, Value> =
        serde_json::from_reader(zip.by_name("redis.json").unwrap()).unwrap();
    let mut tables = Vec::new();
    for (key, value) in redis.iter().filter_map(|(key, value)| Some((key, value.as_str()?))) {
        let (table, id) = key["guessd:".len()..].split_once(':').unwrap();
        let record = &hex::decode(value).unwrap()[8..];
        let written = match table {
            "games" => again::<SavedGame>(record),
            "challenges" => again::<SharedSecret>(record),
            "dailies" => again::<DailySecret>(record),
            "players" => again::<Player>(record),
            "owners" => again::<HandleLink>(record),
            "revisions" => {
                revision::encode(&revision::decode(id[..16].parse().unwrap(), record).unwrap())
                    .unwrap()
            }
            _ => continue,
        };
        assert_eq!(written, record, "{key}");
        tables.push(table);
    }
    tables.dedup();
    assert_eq!(tables.len(), 6);
}

/// The values were computed apart, with Python's `hashlib` and `hmac`.
#[test]
fn ids_never_change() {
    let key = ServerKey::new(&[0; 32]);
    let winners = |group: Option<&str>| {
        ids::leaderboard(&Leaderboard::Winners { day: A_DAY, group: group.map(Into::into) })
    };
    for (id, golden) in [
        (ids::revision(Revision([0xaa; 8])), "aa*8 00*8"),
        (ids::challenge("23456789bcdf"), "323334353637383962636466 00*4"),
        (ids::day("pin", "easy", date(2026, 1, 7)), "eadcc8c0c1802fbb9d49b3a271564aee"),
        (ids::begun_games(A_DAY), "83ae20f16b5b7fffddd63654712d8270"),
        (ids::finished_games(A_DAY), "8ff935f3789a2b9af7b3dbfe98baa515"),
        (winners(None), "40af984c2d7c5e807da37d3578c97be9"),
        (winners(Some("club")), "67d7a7853a93002681569af574370091"),
        (ids::daily_game(&key, [0x11; 16], A_DAY).into_bytes(), "92acd41566f04c30b15111851c216e28"),
        (ids::external_player(&key, "u1").into_bytes(), "9a49b15816aa4661806ed2cf1f194876"),
    ] {
        assert_eq!(hex::encode(id), hex::encode(bytes(golden)));
    }
}

#[test]
fn a_claim_lets_in_only_its_key_and_no_older_release() {
    use claim::Claim::*;
    let key = ServerKey::new(&[0; 32]);
    let ours = |version, state| bytes(&format!("{version} {FINGERPRINT} {state}"));
    for (claim, golden) in [
        (Version1, ours("01", "")),
        (Serving([7; 16]), ours("02", "00 07*16")),
        (Restoring([7; 16]), ours("02", "01 07*16")),
    ] {
        assert_eq!(*claim::encode(claim, &key), golden);
        assert_eq!(claim::decode(&golden, &key).unwrap(), claim);
        let refused = claim::decode(&golden, &ServerKey::new(&[1; 32])).unwrap_err();
        assert!(refused.to_string().contains("another secret key"));
    }
    assert!(
        claim::decode(&ours("03", ""), &key).unwrap_err().to_string().contains("upgrade guessd")
    );
    assert!(claim::decode(&ours("02", "02 07*16"), &key).unwrap_err().is_damage());
}

fn read_backup(file: &[u8], key: &ServerKey) -> Result<Vec<Exported>, BackupError> {
    let mut reader = BackupReader::open(std::io::Cursor::new(file), key)?;
    std::iter::from_fn(|| reader.next_item().transpose()).collect()
}

#[test]
fn a_key_that_the_server_made_is_a_backups_first_item() {
    let (material, item) = ("ab".repeat(32), Exported::Damaged("x".into()));
    let key = ServerKey::own(material.clone());
    let mut writer = BackupWriter::new(&key);
    let file = [writer.add(std::slice::from_ref(&item)).unwrap(), writer.finish()].concat();
    assert!(file[47..].starts_with(&[&[0, 0, 0, 66, 3, 64], material.as_bytes()].concat()));
    let reader = BackupReader::check(std::io::Cursor::new(&file)).unwrap();
    assert_eq!(reader.key.unwrap().own_material(), Some(&*material));
    assert_eq!(read_backup(&file, &key).unwrap(), [item]);
}

#[test]
fn a_backup_is_read_whole_or_refused_with_the_cause() {
    let (key, expires_at) = (ServerKey::new(&[0; 32]), Moment(9));
    let score = Some(Score { points: 4, tiebreak: 300 });
    let items = [
        Exported::Record(
            Key { table: Table::Games, id: [1; 16] },
            Record { bytes: [1, 5].into(), expires_at },
        ),
        Exported::Score(NewScore { leaderboard: [2; 16], member: [3; 16], score, expires_at }),
        Exported::Damaged("why".into()),
    ];
    let signed = |version: &str| {
        let file = bytes(&format!(
            "677565737364206261636b75700a {version} {FINGERPRINT}  00000016 00 02 01*16 12 020105
            00000026 01 02*16 03*16 01 04 ac02 12  00000005 02 'why  74686520656e640a"
        ));
        [&file[..], &Sha256::digest(&file)].concat()
    };
    let (mut writer, golden) = (BackupWriter::new(&key), signed("02"));
    let pieces =
        [writer.add(&items[..1]).unwrap(), writer.add(&items[1..]).unwrap(), writer.finish()];
    assert_eq!(hex::encode(pieces.concat()), hex::encode(&golden));
    assert_eq!(read_backup(&golden, &key).unwrap(), items);
    assert_eq!(read_backup(&BackupWriter::new(&key).finish(), &key).unwrap(), []);

    assert!(matches!(read_backup(&golden, &ServerKey::new(&[1; 32])), Err(BackupError::WrongKey)));
    assert!(matches!(read_backup(&signed("03"), &key), Err(BackupError::Newer(3))));
    for other in [&b""[..], b"name,age"] {
        assert!(matches!(read_backup(other, &key), Err(BackupError::NotABackup)));
    }
    for at in 1..golden.len() {
        assert!(matches!(read_backup(&golden[..at], &key), Err(BackupError::Cut)), "{at}");
        let mut flipped = golden.clone();
        flipped[at] ^= 1 << (at % 8);
        match read_backup(&flipped, &key) {
            Err(BackupError::NotABackup) => assert!(at < 14),
            other => assert!(matches!(other, Err(BackupError::Damaged)), "{at}"),
        }
    }
}

#[test]
fn a_win_scores_its_guesses_and_any_other_end_comes_last() {
    let ending = |status| Ending {
        at: Moment(0),
        took: Default::default(),
        status,
        guesses: 3,
        is_assisted: false,
    };
    let points = [Status::Won, Status::Lost].map(|status| scores::of_ending(ending(status)).points);
    assert_eq!(points, [3, 255]);
    let placing = Placing { day: A_DAY, guesses: 4, millis: 300, is_struck: false };
    assert_eq!(scores::of_placing(placing), Score { points: 4, tiebreak: 300 });
    assert_eq!(
        scores::tally([(3, 2), (255, 5)].into()),
        Tally { played: 7, distribution: [(3, 2)].into() }
    );
}
