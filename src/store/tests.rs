use std::collections::BTreeMap;

use super::*;

const START: Moment = Moment(1_000_000);
const LATER: Moment = Moment(1_060_000);

fn game(id: u8) -> Key {
    Key { table: Table::Games, id: [id; 16] }
}

fn record(text: &str) -> Option<Record> {
    Some(Record { bytes: text.as_bytes().into(), expires_at: LATER })
}

#[actix_web::test]
async fn a_swap_lands_only_on_what_was_expected() {
    let store = MemoryStore::new(10);
    assert_eq!(store.swap(game(1), Some(b"a"), record("b"), START).await.unwrap(), Swap::Conflict);
    assert_eq!(store.swap(game(1), None, record("a"), START).await.unwrap(), Swap::Done);
    assert_eq!(store.swap(game(1), None, record("b"), START).await.unwrap(), Swap::Conflict);
    assert_eq!(store.swap(game(1), Some(b"x"), record("b"), START).await.unwrap(), Swap::Conflict);
    assert_eq!(store.get(game(1), START).await.unwrap(), record("a"));
    assert_eq!(store.swap(game(1), Some(b"a"), None, START).await.unwrap(), Swap::Done);
    assert_eq!(store.get(game(1), START).await.unwrap(), None);
}

#[actix_web::test]
async fn a_full_table_takes_changes_and_gets_room_as_records_expire() {
    let store = MemoryStore::new(1);
    store.swap(game(1), None, record("a"), START).await.unwrap();
    assert_eq!(store.swap(game(2), None, record("b"), START).await.unwrap(), Swap::Full);
    assert_eq!(store.swap(game(1), Some(b"a"), record("c"), START).await.unwrap(), Swap::Done);
    assert_eq!(store.get(game(1), LATER).await.unwrap(), None);
    store.sweep(LATER).await.unwrap();
    assert_eq!(store.swap(game(2), None, record("b"), LATER).await.unwrap(), Swap::Done);
}

#[actix_web::test]
async fn a_board_counts_each_member_once() {
    let store = MemoryStore::new(1);
    for (member, band) in [(1, 3), (2, 3), (1, 3), (3, 4), (3, 5)] {
        store
            .put_score([9; 16], [member; 16], Score { band, value: 0 }, LATER, START)
            .await
            .unwrap();
    }
    assert_eq!(store.count_bands([9; 16], START).await.unwrap(), BTreeMap::from([(3, 2), (5, 1)]));
    assert_eq!(store.count_bands([9; 16], LATER).await.unwrap(), BTreeMap::new());
}
