//! Reads out all that the database holds. It blocks, so it runs on a thread of its own.

use std::ops::Bound::{Excluded, Included};

use fjall::KvPair;

use super::keys::{self, Member};
use super::record;
use super::shared::Disk;
use crate::clock::Moment;
use crate::store::error::Stored;
use crate::store::export::{Exported, PAGE, Part, Sink};
use crate::store::model::{NewScore, Score};

pub fn score(
    Member { leaderboard, member }: Member,
    value: &[u8],
    expires_at: Moment,
) -> Stored<Exported> {
    let score = Some(Score::from_number(keys::number(value)?));
    Ok(Exported::Score(NewScore { leaderboard, member, score, expires_at }))
}

/// No iterator is held between pages, since a slow reader would else stop old files from going.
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
    let send = |page| sink.blocking_send(page);
    match part {
        Part::Records(table) => {
            for_each_page(disk, &keys::records_of(table), part.page(), |page| {
                let mut exported = Vec::new();
                for (key, value) in
                    page.iter().filter_map(|(key, it)| Some((keys::parse_record(key)?, it)))
                {
                    let lease = disk.with_engine(|engine| engine.lease(key))?;
                    exported.extend(Exported::of_record(
                        key,
                        record::decode_live(key, value, lease.as_deref(), now),
                    )?);
                }
                send(exported)
            })
        }
        // Only its reminder says when a leaderboard expires.
        Part::Leaderboards => for_each_page(disk, &[keys::REMINDER], PAGE, |reminders| {
            let leaderboards =
                reminders.iter().filter_map(|(key, _)| keys::parse_leaderboard_reminder(key));
            leaderboards.filter(|&(_, until)| until > now).try_for_each(|(id, until)| {
                for_each_page(disk, &keys::leaderboard(keys::SCORES, id, &[]), PAGE, |page| {
                    let members =
                        page.iter().filter_map(|(key, it)| Some((keys::parse_score(key)?, it)));
                    send(
                        members
                            .map(|(member, value)| score(member, value, until))
                            .collect::<Stored<_>>()?,
                    )
                })
            })
        }),
    }
}
