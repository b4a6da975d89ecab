//! One suite for every store.

use std::collections::BTreeMap;

use actix_web::rt::System;
use futures_util::future::try_join_all;
use guessd::internals::*;
use rand::rngs::StdRng;
use rand::{RngExt, SeedableRng};

use crate::support::on_every_store;

const START: Moment = Moment(1_800_000_000_000);
const LATER: Moment = Moment(START.0 + 3_600_000);
const LAST: Moment = Moment(LATER.0 + 3_600_000);
const BOARD: Id = [9; 16];

fn suite(max_records: usize, test: impl AsyncFn(&str, &dyn Store)) {
    on_every_store(max_records, |name, store| System::new().block_on(test(name, &*store)));
}

fn game(id: u128) -> Key {
    Key { table: Table::Games, id: id.to_be_bytes() }
}

fn on_board(member: Id, score: Option<Score>) -> NewScore {
    NewScore { leaderboard: BOARD, member, score, expires_at: LATER }
}

fn record(bytes: &[u8]) -> Option<Record> {
    Some(Record { bytes: bytes.into(), expires_at: LATER })
}

#[test]
fn a_swap_lands_only_on_what_was_expected() {
    suite(10, async |name, store| {
        for (expected, new, outcome, after) in [
            (Some(&b"a"[..]), record(b"b"), Swap::Conflict, None),
            (None, record(b""), Swap::Done, record(b"")),
            (None, record(b"b"), Swap::Conflict, record(b"")),
            (Some(b""), record(b"\0\xff"), Swap::Done, record(b"\0\xff")),
            (Some(b""), record(b"\0\xff"), Swap::Conflict, record(b"\0\xff")),
            (Some(b"\0\xff"), None, Swap::Done, None),
        ] {
            assert_eq!(
                store.swap(game(1), expected, new, START, Cap::Applies).await.unwrap(),
                outcome,
                "{name}"
            );
            assert_eq!(store.get(game(1), START).await.unwrap(), after, "{name}");
            assert_eq!(
                store.get(Key { table: Table::Challenges, ..game(1) }, START).await.unwrap(),
                None,
                "{name}"
            );
        }
    });
}

#[test]
fn of_many_swaps_at_once_one_lands() {
    suite(10, async |name, store| {
        let outcomes = try_join_all(
            (0..50).map(|n| store.swap(game(1), None, record(&[n]), START, Cap::Applies)),
        )
        .await
        .unwrap();
        let winners: Vec<u8> = (0..)
            .zip(outcomes)
            .filter(|(_, outcome)| *outcome == Swap::Done)
            .map(|(n, _)| n)
            .collect();
        assert_eq!(store.get(game(1), START).await.unwrap(), record(&winners), "{name}");
    });
}

#[test]
fn a_record_is_absent_from_its_expiry_on_unless_it_is_prolonged() {
    suite(10, async |name, store| {
        for id in [1, 2] {
            store.swap(game(id), None, record(b"a"), START, Cap::Applies).await.unwrap();
        }
        assert!(
            store.prolong(game(2), LAST, START).await.unwrap()
                && store.prolong(game(2), LATER, START).await.unwrap(),
            "{name}"
        );
        assert_eq!(store.get(game(1), Moment(LATER.0 - 1)).await.unwrap(), record(b"a"), "{name}");
        assert_eq!(store.get(game(1), LATER).await.unwrap(), None, "{name}");
        assert!(
            !store.prolong(game(1), LAST, LATER).await.unwrap()
                && !store.prolong(game(3), LAST, START).await.unwrap(),
            "{name}"
        );
        assert_eq!(
            store.swap(game(1), Some(b"a"), None, LATER, Cap::Applies).await.unwrap(),
            Swap::Conflict,
            "{name}"
        );
        store.sweep(LATER).await.unwrap();
        assert_eq!(store.get(game(2), LATER).await.unwrap().unwrap().expires_at, LAST, "{name}");
    });
}

#[test]
fn a_full_table_takes_changes_and_gets_room_as_records_expire() {
    suite(1, async |name, store| {
        if name.starts_with("redis") {
            return;
        }
        let games = async || {
            store
                .count_records()
                .await
                .unwrap()
                .into_iter()
                .find(|&(table, _)| table == "games")
                .unwrap()
                .1
        };
        store.swap(game(1), None, record(b"a"), START, Cap::Applies).await.unwrap();
        assert_eq!(
            store.swap(game(2), None, record(b"b"), START, Cap::Applies).await.unwrap(),
            Swap::Full,
            "{name}"
        );
        let longer = Record { bytes: [1].into(), expires_at: LAST };
        assert_eq!(
            store.swap(game(1), Some(b"a"), Some(longer), START, Cap::Applies).await.unwrap(),
            Swap::Done,
            "{name}"
        );
        store.sweep(LATER).await.unwrap();
        assert_eq!(games().await, 1, "{name}");
        store.sweep(LAST).await.unwrap();
        assert_eq!(games().await, 0, "{name}");
        assert_eq!(
            store.swap(game(2), None, record(b"b"), START, Cap::Applies).await.unwrap(),
            Swap::Done,
            "{name}"
        );
    });
}

#[test]
fn a_board_ranks_and_counts_each_member_once() {
    suite(1, async |name, store| {
        let score = |points, tiebreak| Score { points, tiebreak };
        let changes = [
            (1, Some(score(3, 9))),
            (2, Some(score(3, u32::MAX))),
            (1, Some(score(3, 9))),
            (3, Some(score(4, 0))),
            (3, Some(score(255, u32::MAX))),
        ];
        for (member, score) in changes.into_iter().chain([
            (0, Some(score(3, 9))),
            (4, Some(score(1, 1))),
            (4, None),
            (5, None),
        ]) {
            store.set_score(on_board([member; 16], score), START).await.unwrap();
        }
        let ranking = [
            ([0; 16], score(3, 9)),
            ([1; 16], score(3, 9)),
            ([2; 16], score(3, u32::MAX)),
            ([3; 16], score(255, u32::MAX)),
        ];
        assert_eq!(store.top(BOARD, 0..10).await.unwrap(), ranking, "{name}");
        assert_eq!(store.top(BOARD, 0..2).await.unwrap(), ranking[..2], "{name}");
        assert_eq!(
            store.count_by_points(BOARD).await.unwrap(),
            BTreeMap::from([(3, 3), (255, 1)]),
            "{name}"
        );
        assert!(
            store.top([8; 16], 0..10).await.unwrap().is_empty()
                && store.count_by_points([8; 16]).await.unwrap().is_empty(),
            "{name}"
        );

        try_join_all((10..700u128).map(|member| {
            store.set_score(on_board(member.to_be_bytes(), Some(score(2, 0))), START)
        }))
        .await
        .unwrap();
        assert_eq!(store.count_by_points(BOARD).await.unwrap()[&2], 690, "{name}");
        store.sweep(LATER).await.unwrap();
        assert!(
            name.starts_with("redis")
                || store.top(BOARD, 0..1).await.unwrap().is_empty()
                    && store.count_by_points(BOARD).await.unwrap().is_empty(),
            "{name}"
        );
    });
}

#[test]
fn places_agree_with_a_sorted_list_through_any_changes() {
    suite(1, async |name, store| {
        let (mut random, mut model) = (StdRng::seed_from_u64(2026), BTreeMap::<Id, Score>::new());
        // The last round takes everyone off.
        for kept in [1.0, 0.9, 0.5, 0.9, 0.0] {
            let changes = (0..300u128).map(|member| {
                let score = Score {
                    points: random.random_range(0..3),
                    tiebreak: random.random_range(0..20),
                };
                on_board(member.to_be_bytes(), random.random_bool(kept).then_some(score))
            });
            let changes = Vec::from_iter(changes);
            try_join_all(changes.iter().map(|&new| store.set_score(new, START))).await.unwrap();
            model.clear();
            model.extend(changes.iter().filter_map(|new| Some((new.member, new.score?))));
            let mut sorted = Vec::from_iter(model.iter().map(|(&member, &score)| (member, score)));
            sorted.sort_by_key(|&(member, score)| (score, member));
            for NewScore { member, score, .. } in changes {
                let place = Position {
                    ahead: sorted.iter().position(|it| it.0 == member),
                    of: sorted.len(),
                };
                assert_eq!(store.place(BOARD, member).await.unwrap(), place, "{name}");
                assert_eq!(store.score(BOARD, member).await.unwrap(), score, "{name}");
            }
            // Few of these are on the board, so each is a bookmark whose member has left or moved.
            let gone = (0..300u128).step_by(7).map(|member| {
                (member.to_be_bytes(), Score { points: 1, tiebreak: member as u32 % 20 })
            });
            for last in gone.chain(sorted.iter().copied().step_by(7)) {
                let later = sorted.iter().filter(|it| (it.1, it.0) > (last.1, last.0)).take(9);
                let later = Vec::from_iter(later.copied());
                assert_eq!(store.after(BOARD, last, 9).await.unwrap(), later, "{name}");
            }
            let middle = Vec::from_iter(sorted.into_iter().skip(100).take(70));
            assert_eq!(store.top(BOARD, 100..170).await.unwrap(), middle, "{name}");
        }
    });
}

pub fn exported(store: &dyn Store, part: Part, now: Moment) -> impl Future<Output = Vec<Exported>> {
    let (sender, mut pages) = tokio::sync::mpsc::channel(1);
    let export = async move { store.export(part, now, &Sink(sender)).await.unwrap() };
    let collect = async move {
        let mut all = Vec::new();
        while let Some(page) = pages.recv().await {
            all.extend(page);
        }
        all
    };
    async { tokio::join!(export, collect).1 }
}

#[test]
fn an_export_has_every_live_record_and_score_of_its_part() {
    const COUNT: u128 = 1200;
    suite(2000, async |name, store| {
        let id = |n: u128| n.to_le_bytes();
        let score = |n| on_board(id(n), Some(Score { points: 3, tiebreak: n as u32 }));
        let key = |n| Key { table: Table::Games, id: id(n) };
        for chunk in Vec::from_iter(0..COUNT).chunks(100) {
            try_join_all(
                chunk
                    .iter()
                    .map(|&n| store.swap(key(n), None, record(&id(n)), START, Cap::Applies)),
            )
            .await
            .unwrap();
            try_join_all(chunk.iter().map(|&n| store.set_score(score(n), START))).await.unwrap();
        }
        let revision = Key { table: Table::Revisions, id: id(1) };
        store.swap(revision, None, record(b"pack"), START, Cap::Applies).await.unwrap();
        store.prolong(revision, LAST, START).await.unwrap();

        let games = exported(store, Part::Records(Table::Games), START).await;
        let wanted = |n| Exported::Record(key(n), record(&id(n)).unwrap());
        assert!(
            (0..COUNT).all(|n| games.contains(&wanted(n))) && games.len() == COUNT as usize,
            "{name}"
        );
        assert_eq!(exported(store, Part::Records(Table::Games), LATER).await, [], "{name}");
        assert_eq!(
            exported(store, Part::Records(Table::Revisions), LATER).await,
            [Exported::Record(revision, Record { bytes: b"pack"[..].into(), expires_at: LAST })],
            "{name}"
        );
        let scores = exported(store, Part::Leaderboards, START).await;
        // Redis knows only how long a leaderboard has left.
        let is_like = |found: &Exported, n| {
            matches!(*found, Exported::Score(found) if (found.expires_at.0 - LATER.0).abs() < 60_000
                && NewScore { expires_at: LATER, ..found } == score(n))
        };
        assert!((0..COUNT).all(|n| scores.iter().any(|found| is_like(found, n))), "{name}");
    });
}

#[test]
fn prolonging_a_revision_on_disk_does_not_write_it_again() {
    let folder = tempfile::tempdir().unwrap();
    let (store, key) =
        (DiskStore::open(folder.path(), 1).unwrap(), Key { table: Table::Revisions, id: BOARD });
    let pack: Vec<u8> = (0..100_000).map(|_| rand::random()).collect();
    System::new().block_on(async {
        store.swap(key, None, record(&pack), START, Cap::Applies).await.unwrap();
        for minute in 1..=20 {
            assert!(store.prolong(key, Moment(LATER.0 + minute * 60_000), START).await.unwrap());
        }
        store.sweep(LATER).await.unwrap();
        assert_eq!(*store.get(key, LATER).await.unwrap().unwrap().bytes, pack);
        store.sweep(LAST).await.unwrap();
        assert!(!store.prolong(key, LAST, START).await.unwrap());
    });
    let journal = std::fs::read(folder.path().join("db/0.jnl")).unwrap();
    assert_eq!(memchr::memmem::find_iter(&journal, &pack[5000..5032]).count(), 1);
}

#[test]
fn expired_records_give_their_disk_space_back() {
    fn size(path: &std::path::Path) -> u64 {
        path.read_dir().map_or_else(
            |_| path.metadata().map_or(0, |file| file.len()),
            |entries| entries.map(|entry| size(&entry.unwrap().path())).sum(),
        )
    }
    let folder = tempfile::tempdir().unwrap();
    let (store, tables) =
        (DiskStore::open(folder.path(), 100_000).unwrap(), folder.path().join("db/keyspaces"));
    System::new().block_on(async {
        for round in 0..20 {
            try_join_all((0..1000).map(|n| {
                store.swap(
                    game(round * 1000 + n),
                    None,
                    record(&rand::random::<[u8; 2048]>()),
                    START,
                    Cap::Applies,
                )
            }))
            .await
            .unwrap();
        }
        assert!(size(&tables) > 15_000_000);
        store.sweep(LATER).await.unwrap();
    });
    assert!(size(&tables) < 1_000_000, "{} bytes are left", size(&tables));
}
