//! Makes the shelf and the rotations. Version 2 kept revisions and files until they expired, so what
//! still uses each is found by reading every record that can name one.

use std::cell::RefCell;
use std::collections::{BTreeMap, BTreeSet, HashMap, HashSet};
use std::time::Duration;

use super::dailies::{self, UsedDate};
use super::revisions::key_of;
use super::scan::{encoded, for_each};
use super::{files, read, v2};
use crate::calendar;
use crate::clock::{DAY, Moment};
use crate::format::{self, Loadable, SavedGame, ids, revision};
use crate::game::SharedSecret;
use crate::play::{Records, Storage};
use crate::refusal::{Refusal, Result};
use crate::room::Room;
use crate::rules::{Pack, Revision};
use crate::secret::Rotation;
use crate::shelf::{PackCopy, Shelf, Source, Stage};
use crate::store::{Id, Key, Record, Store, Table};

/// Version 2 kept an upload for 400 days, so a revision that outlasts its last use by this much is
/// taken for an upload. A revision on which a distant date was chosen and then taken back looks the
/// same. It is then hidden needlessly, which is the safer mistake.
const SIGN_OF_AN_UPLOAD: Duration = DAY.saturating_mul(200);

const SHELF: Key = Key { table: Table::Uploads, id: ids::SHELF };

#[derive(Clone, Copy, Default)]
struct RevisionUse {
    played_until: Moment,
    held_until: Moment,
}

pub async fn shelve_all(Storage { records, .. }: &Storage) -> Result<()> {
    write_shelf(records).await?;
    let shelf = records.load::<Shelf>(ids::SHELF).await?.map(|it| it.value).unwrap_or_default();
    for copy in shelf.copies {
        records.store.prolong(key_of(copy.revision), Moment::NEVER, records.now()).await?;
    }
    Ok(())
}

/// The shelf is written last, so a store that has one has nothing left to do here.
async fn write_shelf(records: &Records) -> Result<()> {
    let old_list = records.store.get(SHELF, records.now()).await?.map(|record| record.bytes);
    let mut shelf = match &old_list {
        None => Shelf::default(),
        Some(bytes) => match read::record::<v2::Uploads, Shelf>(bytes)? {
            Some(shelf) => shelf,
            None => return Ok(()),
        },
    };
    let presets = RefCell::new(BTreeSet::new());
    let note_presets = async |pack: Pack, _: &Record| {
        let both_ids = pack.about.presets.iter().map(|it| (pack.about.id.clone(), it.id.clone()));
        presets.borrow_mut().extend(both_ids);
        Ok(())
    };
    for_each_revision(records, note_presets).await?;
    let used_dates = dailies::used_dates(records, &presets.into_inner()).await?;
    let uses = uses(records, &used_dates, &shelf).await?;

    // What nothing uses goes first, since it may have filled the store.
    let needed = RefCell::new(HashSet::new());
    let note_parts = async |pack: Pack, _: &Record| {
        needed
            .borrow_mut()
            .extend(files::old_parts(&pack).filter(|_| uses.contains_key(&pack.revision)));
        Ok(())
    };
    for_each_revision(records, note_parts).await?;
    files::delete_old_parts(records, &needed.into_inner()).await?;
    write_rotations(records, &used_dates).await?;

    let copies = RefCell::new(BTreeMap::new());
    let shelve = async |pack: Pack, record: &Record| {
        let Some(&used) = uses.get(&pack.revision) else {
            return records.remove_if(key_of(pack.revision), read::is_old).await;
        };
        let copy = rewrite(records, &pack, record, used, &shelf).await?;
        copies.borrow_mut().insert(copy.id, copy);
        Ok(())
    };
    for_each_revision(records, shelve).await?;
    shelf.copies = copies.into_inner().into_values().collect();
    let shelf = encoded(&shelf, Moment::NEVER)?;
    records.swap(SHELF, old_list.as_deref(), Some(shelf), records.now()).await.map(drop)
}

/// The id of the copy, and of its list of files. Every replica comes to the same.
fn copy_id(name: Revision) -> Id {
    ids::hash(&[b"migrated", &name.0])
}

/// Leaves out any revision that was stored by a replica which has finished migrating and is serving.
async fn for_each_revision(
    records: &Records,
    visit: impl AsyncFn(Pack, &Record) -> Result<()>,
) -> Result<()> {
    let read_and_visit = async |key: Key, record: &Record| {
        let name = Revision(std::array::from_fn(|at| key.id[at]));
        let bytes = &record.bytes;
        match read::is_old(bytes) || bytes.starts_with(&revision::head(copy_id(name))) {
            true => visit(read::pack(name, bytes)?, record).await,
            false => Ok(()),
        }
    };
    for_each(records, Table::Revisions, read_and_visit).await
}

/// How long each revision is needed. One that is not needed is left out.
async fn uses(
    records: &Records,
    used_dates: &[UsedDate],
    shelf: &Shelf,
) -> Result<HashMap<Revision, RevisionUse>> {
    let uses = RefCell::new(HashMap::<Revision, RevisionUse>::new());
    let now = records.now();
    let note = |revision: Revision, until: Moment, is_played: bool| {
        if now < until {
            let mut uses = uses.borrow_mut();
            let used = uses.entry(revision).or_default();
            let latest = if is_played { &mut used.played_until } else { &mut used.held_until };
            *latest = until.max(*latest);
        }
    };
    visit_all(records, |game: SavedGame, expires_at| {
        note(game.state.setup.revision, game.unsettled.unwrap_or(expires_at), true)
    })
    .await?;
    visit_all(records, |it: SharedSecret, until| note(it.setup.revision, until, true)).await?;
    visit_all(records, |room: Room, until| note(room.setup.revision, until, true)).await?;
    for used in used_dates {
        note(used.revision, calendar::final_at(used.date, None), used.has_begun);
    }
    let mut uses = uses.into_inner();
    shelf.uploads.values().for_each(|&revision| _ = uses.entry(revision).or_default());
    Ok(uses)
}

async fn visit_all<R: Loadable>(records: &Records, visit: impl Fn(R, Moment)) -> Result<()> {
    let decode_and_visit = async |_, record: &Record| {
        format::decode(&record.bytes).map(|value| visit(value, record.expires_at))
    };
    for_each(records, R::TABLE, decode_and_visit).await
}

async fn write_rotations(records: &Records, used_dates: &[UsedDate]) -> Result<()> {
    for of_preset in used_dates.chunk_by(|a, b| (&a.pack, &a.preset) == (&b.pack, &b.preset)) {
        let mut rotation = Rotation::default();
        of_preset.iter().for_each(|used| rotation.note(used.date));
        let id = ids::rotation(&of_preset[0].pack, &of_preset[0].preset);
        records.insert(id, &rotation, Moment::NEVER, records.now()).await?;
    }
    Ok(())
}

/// Rewrites a revision under its old name, and moves its files. The record keeps its expiry until the
/// shelf is written, since only the expiry tells whether it was an upload.
async fn rewrite(
    records: &Records,
    pack: &Pack,
    stored: &Record,
    RevisionUse { played_until, held_until }: RevisionUse,
    shelf: &Shelf,
) -> Result<PackCopy> {
    let (id, now) = (copy_id(pack.revision), records.now());
    let (list, is_whole) = files::move_all(records, pack).await?;
    if pack.has_files() {
        records.insert(id, &list, Moment::NEVER, now).await?;
    }
    if read::is_old(&stored.bytes) {
        let bytes = revision::encode(pack, id).map_err(Refusal::internal)?.into();
        let new = Record { bytes, expires_at: stored.expires_at };
        records.swap(key_of(pack.revision), Some(&stored.bytes), Some(new), now).await?;
    }
    let was_uploaded = stored.expires_at - played_until.max(held_until) > SIGN_OF_AN_UPLOAD;
    let source = match shelf.uploads.get(&pack.about.id) {
        Some(&current) if was_uploaded || current == pack.revision => Source::Upload,
        None if was_uploaded => Source::DeletedUpload,
        _ => Source::Server,
    };
    Ok(PackCopy {
        id,
        pack: pack.about.id.clone(),
        revision: pack.revision,
        stage: if is_whole { Stage::Whole } else { Stage::Arriving },
        file_list: pack.has_files().then_some(id),
        played_until,
        held_until,
        source,
    })
}
