//! Reads out all that the database holds. It blocks, so it runs on a thread of its own.

use std::ops::Bound::{Excluded, Included};

use fjall::KvPair;

use super::keys::{self, ScoreKey};
use super::record;
use super::shared::Disk;
use crate::clock::Moment;
use crate::store::error::Stored;
use crate::store::export::{Exported, PAGE, Part, Sink};
use crate::store::model::{Id, NewScore, Score, Table};

pub fn score(
    ScoreKey { leaderboard, member }: ScoreKey,
    value: &[u8],
    expires_at: Moment,
) -> Stored<Exported> {
    let score = Some(Score::from_number(keys::number(value)?));
    Ok(Exported::Score(NewScore { leaderboard, member, score, expires_at }))
}

/// No iterator is held between pages, since fjall could delete no old file while a slow reader held
/// one.
fn for_each_page(
    disk: &Disk,
    prefix: &[u8],
    size: usize,
    mut take: impl FnMut(&[KvPair]) -> Stored<()>,
) -> Stored<()> {
    let (mut start, end) = (Included(prefix.into()), fjall::util::prefix_to_range(prefix).1);
    loop {
        let page: Vec<KvPair> = disk.with_engine(|engine| {
            let entries = engine.data.range((start, end.clone())).take(size);
            entries.map(|entry| Ok(entry.into_inner()?)).collect()
        })?;
        let Some((last, _)) = page.last() else { return Ok(()) };
        start = Excluded(last.clone());
        take(&page)?;
    }
}

pub fn export(disk: &Disk, part: Part, now: Moment, sink: &Sink) -> Stored<()> {
    match part {
        Part::Records(table) => export_records(disk, table, now, sink),
        Part::Leaderboards => export_leaderboards(disk, now, sink),
    }
}

fn export_records(disk: &Disk, table: Table, now: Moment, sink: &Sink) -> Stored<()> {
    for_each_page(disk, &keys::records_of(table), Part::Records(table).page(), |page| {
        let mut exported = Vec::new();
        for (key, value) in page {
            let Some(key) = keys::parse_record(key) else { continue };
            let lease = disk.with_engine(|engine| engine.lease(key))?;
            let read = record::decode_live(key, value, lease.as_deref(), now);
            exported.extend(Exported::of_record(key, read)?);
        }
        sink.blocking_send(exported)
    })
}

/// It goes through the reminders, since only they say when each leaderboard expires.
fn export_leaderboards(disk: &Disk, now: Moment, sink: &Sink) -> Stored<()> {
    for_each_page(disk, &[keys::REMINDER], PAGE, |reminders| {
        let all = reminders.iter().filter_map(|(key, _)| keys::parse_leaderboard_reminder(key));
        let mut live = all.filter(|&(_, until)| until > now);
        live.try_for_each(|(id, until)| export_scores(disk, id, until, sink))
    })
}

fn export_scores(disk: &Disk, leaderboard: Id, expires_at: Moment, sink: &Sink) -> Stored<()> {
    for_each_page(disk, &keys::leaderboard(keys::SCORES, leaderboard, &[]), PAGE, |page| {
        let members = page.iter().filter_map(|(key, it)| Some((keys::parse_score(key)?, it)));
        let scores = members.map(|(member, value)| score(member, value, expires_at));
        sink.blocking_send(scores.collect::<Stored<_>>()?)
    })
}
