//! Golden bytes. If one of these fails, stores that people have can no longer be read.

use std::fmt::Debug;

use jiff::civil::date;
use sha2::{Digest, Sha256};
use uuid::Uuid;

use super::backup::{BackupError, BackupReader, BackupWriter};
use super::*;
use crate::calendar::{Period, Span};
use crate::clock::Moment;
use crate::fixtures::bytes;
use crate::game::*;
use crate::player::*;
use crate::rules::{Feedback, Item, Mark, Pack, Revision, Rules};
use crate::secret::{Commitment, ServerKey};
use crate::store::{Exported, Key, NewScore, Record, Score, Table};

const FINGERPRINT: &str = "d01aed8d9ef32dedbe43f0f24284ce8422a94ff12212c9bcb6f790c7a97d8ed9";
const A_DAY: Day = Day { id: [0xdd; 16], final_at: Moment(9) };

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
        (Outdated { version: 2, steps_done: 1 }, ours("03", "02 02 01")),
        (Serving([7; 16]), ours("03", "00 07*16")),
        (Restoring([7; 16]), ours("03", "01 07*16")),
    ] {
        assert_eq!(*claim::encode(claim, &key), golden);
        assert_eq!(claim::decode(&golden, &key).unwrap(), claim);
        let refused = claim::decode(&golden, &ServerKey::new(&[1; 32])).unwrap_err();
        assert!(refused.to_string().contains("another secret key"));
    }
    assert!(
        claim::decode(&ours("04", ""), &key).unwrap_err().to_string().contains("upgrade guessd")
    );
    assert!(claim::decode(&ours("03", "02 07*16"), &key).unwrap_err().is_damage());
}

fn read_backup(file: &[u8], key: &ServerKey) -> Result<Vec<Exported>, BackupError> {
    let mut reader = BackupReader::open(std::io::Cursor::new(file), key)?;
    std::iter::from_fn(|| reader.next_item().transpose()).collect()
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
    let (mut writer, golden) = (BackupWriter::new(&key), signed("03"));
    let pieces =
        [writer.add(&items[..1]).unwrap(), writer.add(&items[1..]).unwrap(), writer.finish()];
    assert_eq!(hex::encode(pieces.concat()), hex::encode(&golden));
    assert_eq!(read_backup(&golden, &key).unwrap(), items);
    assert_eq!(read_backup(&BackupWriter::new(&key).finish(), &key).unwrap(), []);

    assert!(matches!(read_backup(&golden, &ServerKey::new(&[1; 32])), Err(BackupError::WrongKey)));
    assert!(matches!(read_backup(&signed("04"), &key), Err(BackupError::Newer(4))));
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

const A_WEEK: Period = Period { span: Span::Week, first: date(2026, 1, 5) };

#[test]
fn an_ending_and_a_total_keep_their_scores() {
    let took = std::time::Duration::from_millis(300);
    let ending =
        Ending { at: Moment(1), took, status: Status::Resigned, guesses: 4, is_assisted: true };
    assert_eq!(scores::of_ending(ending), Score { points: 255, tiebreak: 0x01_01_04 });
    let score =
        |won, guesses, millis| scores::of_total(Total { period: A_WEEK, won, guesses, millis });
    assert_eq!(score(2, 7, 61_000), Score { points: 254, tiebreak: 1 << 31 | 7 << 14 | 30 });
    assert!(
        [score(366, 73_200, u64::MAX), score(365, 365, u64::MAX), score(365, 366, 0)].is_sorted()
    );
    let period = Period::ALL_TIME;
    let score = |won, guesses, millis| scores::of_total(Total { period, won, guesses, millis });
    assert_eq!(score(2, 7, 61_000), Score::from_number(8189 << 27 | 7 << 10 | 30));
    assert!(score(3651, 73_200, u64::MAX) < score(3650, 3650, 0));
}

/// The values were computed apart, with Python's `hashlib` and `hmac`.
#[test]
fn the_ids_of_a_community_never_change() {
    let (key, id) = (ServerKey::new(&[0; 32]), Uuid::from_bytes([0x44; 16]));
    let season = Season { pack: "pin".into(), preset: "easy".into(), period: A_WEEK };
    for (id, golden) in [
        (
            ids::leaderboard(&Leaderboard::Standings { season, group: None }),
            "0fa509169e9321d08b0a566460c755c5",
        ),
        (
            ids::leaderboard(&Leaderboard::Members { group: "club".into(), year: 2026 }),
            "9a347de798457eb955d9fe76bd313635",
        ),
        (
            ids::room_game(&key, id, Some([0x11; 16])).into_bytes(),
            "706bac8e39dd40c9ae2c8ce2ee7467ae",
        ),
        (ids::room_game(&key, id, None).into_bytes(), "8479147b74ba4ed5bfa723a3c668957c"),
        (ids::barred(&key, "AB", id), "f0353d363678479c9c81365c993b93f7"),
    ] {
        assert_eq!(hex::encode(id), golden);
    }
}

#[track_caller]
fn assert_golden<R: Loadable + Debug>(value: R, golden: &str) {
    let stored = encode(&value).unwrap();
    assert_eq!(hex::encode(&stored), hex::encode(bytes(golden)));
    assert_eq!(format!("{:?}", decode::<R>(&stored).unwrap()), format!("{value:?}"));
}

#[test]
fn a_game_takes_no_room_for_what_it_does_not_use() {
    let state = State {
        setup: Setup {
            clue_draw: None,
            revision: Revision([0xaa; 8]),
            preset: 3,
            rules: Rules::plain(6, Feedback::Counts),
        },
        origin: Origin::Free,
        boards: vec![Board {
            commitment: Commitment([0; 32]),
            marks: [Mark(2)][..].into(),
            sealed: None,
        }],
        guesses: [Item(300)][..].into(),
        created_at: Moment(1),
        owner: None,
        finished_at: None,
        has_resigned: false,
        is_assisted: false,
        guessers: Vec::new(),
    };
    assert_golden(
        SavedGame { state: Box::new(state), unsettled: None },
        "03 81 85  83 48 aa*8 03 84 06010001  8100  81 82 5820 00*32 8102  81 19012c  01",
    );
}

#[test]
fn a_record_with_a_field_of_a_later_release_is_read() {
    assert_eq!(
        decode::<Tally>(&bytes("03 83 07 a0 f5")).unwrap(),
        Tally { played: 7, ..Tally::default() }
    );
}

#[test]
fn a_record_of_another_version_or_cut_short_is_refused() {
    let cause = |golden| decode::<HandleLink>(&bytes(golden)).unwrap_err().cause.clone().unwrap();
    assert_golden(HandleLink(Uuid::nil()), "03 50 00*16");
    assert!(cause("7f 50 11*16").contains("a format that this release cannot read"));
    assert!(cause("03 50 11*15").contains("a record in Owners is damaged"));
}

#[test]
fn a_new_revision_is_named_by_what_it_holds() {
    let manifest = "kind = 'words'\nalphabet = 'ab'\nread_as = { c = 'a' }";
    let files = [("pack.toml", manifest), ("answers.txt", "ab"), ("never-shown.txt", "bb")];
    let pack = Pack::from_files(&files).unwrap();
    let stored = revision::encode(&pack, [7; 16]).unwrap();
    let cbor = stored.strip_prefix(&*bytes("03 07*16")).unwrap();
    let about = "88 6474657374 6474657374 60 f6 62656e 83 1907ea 01 01 00";
    let presets = "81 83 67636c6173736963 67436c6173736963 85 0600000102";
    let words = "84 01 82 6161 6162 a1 1863 6161 81 85 02 8400010101 8100 80 8101";
    assert_eq!(hex::encode(cbor), hex::encode(bytes(&format!("82 {about} {presets} {words}"))));
    assert_eq!(pack.revision.0, Sha256::digest(cbor)[..8]);
    let read = revision::decode(pack.revision, &stored).unwrap();
    assert_eq!(revision::encode(&read, [7; 16]).unwrap(), stored);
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
