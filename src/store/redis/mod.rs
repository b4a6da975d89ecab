//! A store in Redis or Valkey, alone or as a cluster, which any number of replicas may share.

mod address;
mod channel;
mod dial;
mod keys;
mod link;
mod scan;
mod tls;

use std::collections::BTreeMap;
use std::ops::Range;
use std::time::{Duration, Instant};

use async_trait::async_trait;
use futures_util::future::try_join_all;
use redis::{Cmd, FromRedisValue, InfoDict, RedisResult, ToRedisArgs, cmd};

use super::contract::{Listener, Store};
use super::error::{StoreError, Stored};
use super::export::{Exported, PAGE, Part, Sink};
use super::model::{Cap, Fullness, Id, Key, NewScore, Position, Record, Score, Space, Swap, Table};
use super::value;
use crate::clock::{DAY, Moment};
use address::Client;
use link::{Link, PATIENCE, has_code};
use scan::Scan;
pub use tls::{ClientCertificate, cryptography};

/// A pack's revision may have a hundred megabytes.
const PATIENCE_FOR_A_PACK: Duration = Duration::from_secs(30);
const LONGEST_TTL: Duration = DAY.saturating_mul(365 * 10_000);

pub struct RedisStore {
    link: Link,
    records: Script,
    leaderboards: Script,
}

/// The redis crate loads a script on every node of a cluster, and fails if one is down. So ours are
/// sent whole to a node that lacks them.
struct Script {
    source: &'static str,
    hash: String,
}

impl Script {
    fn new(source: &'static str) -> Self {
        Self { source, hash: redis::Script::new(source).get_hash().to_owned() }
    }
}

/// Relative, so that it does not matter whether Redis's clock agrees with ours.
fn ttl(expires_at: Moment, now: Moment) -> u64 {
    (expires_at - now).min(LONGEST_TTL).as_millis().max(1) as u64
}

fn max_memory(info: &InfoDict) -> Option<u64> {
    info.get("maxmemory").filter(|&most| most > 0)
}

fn member((id, score): (Vec<u8>, f64)) -> Stored<(Id, Score)> {
    Ok((id.try_into().map_err(|_| StoreError::foreign_value())?, Score::from_number(score as u64)))
}

impl RedisStore {
    /// Does not connect yet.
    pub fn new(url: &str, certificate: Option<ClientCertificate>) -> Stored<Self> {
        Ok(Self {
            link: Link::new(Client::new(url, certificate)?),
            records: Script::new(include_str!("records.lua")),
            leaderboards: Script::new(include_str!("leaderboards.lua")),
        })
    }

    /// One for each primary.
    async fn info(&self, section: &str) -> Stored<Vec<InfoDict>> {
        let mut all = Vec::new();
        for primary in scan::primaries(&self.link).await? {
            all.push(primary.link(&self.link).query(cmd("INFO").arg(section)).await?);
        }
        Ok(all)
    }

    async fn run<T: FromRedisValue>(
        &self,
        script: &Script,
        key: &str,
        arguments: impl ToRedisArgs,
        patience: Duration,
    ) -> RedisResult<T> {
        let call =
            |name: &str, script: &str| cmd(name).arg(script).arg(1).arg(key).arg(&arguments).take();
        match self.link.query_within(patience, &call("EVALSHA", &script.hash)).await {
            Err(error) if has_code(&error, "NOSCRIPT") => {}
            outcome => return outcome,
        }
        self.link.query_within(patience, &call("EVAL", script.source)).await
    }

    /// A long wait is allowed only once Redis has shown that it is there.
    async fn patience_for(&self, key: Key) -> Stored<Duration> {
        if !key.table.is_large() {
            return Ok(PATIENCE);
        }
        self.link.query::<()>(&Cmd::getrange(keys::record(key), 0, 0)).await?;
        Ok(PATIENCE_FOR_A_PACK)
    }

    async fn export_leaderboard(&self, leaderboard: Id, now: Moment, sink: &Sink) -> Stored<()> {
        let (key, mut cursor) = (keys::leaderboard(leaderboard), 0);
        // PTTL is negative for a key that has no expiry, or has just gone.
        let ttl = u64::try_from(self.link.query::<i64>(&Cmd::pttl(&key)).await?);
        let expires_at = now + ttl.map_or(LONGEST_TTL, Duration::from_millis);
        loop {
            let members: Vec<_>;
            (cursor, members) = self
                .link
                .query::<(u64, _)>(cmd("ZSCAN").arg(&key).arg(cursor).arg("COUNT").arg(PAGE))
                .await?;
            let score =
                |(member, score)| NewScore { leaderboard, member, score: Some(score), expires_at };
            let page =
                members.into_iter().map(|found| member(found).map(score).map(Exported::Score));
            sink.send(page.collect::<Stored<_>>()?).await?;
            if cursor == 0 {
                return Ok(());
            }
        }
    }
}

#[async_trait]
impl Store for RedisStore {
    async fn get(&self, key: Key, now: Moment) -> Stored<Option<Record>> {
        let (patience, get) = (self.patience_for(key).await?, Cmd::get(keys::record(key)));
        let value: Option<Vec<u8>> = self.link.query_within(patience, &get).await?;
        let record = value.map(|value| value::decode(key, &value)).transpose()?;
        Ok(record.filter(|record| record.expires_at > now))
    }

    async fn swap(
        &self,
        key: Key,
        expected: Option<&[u8]>,
        new: Option<Record>,
        now: Moment,
        cap: Cap,
    ) -> Stored<Swap> {
        let operation = if cap == Cap::Applies { "swap" } else { "swap_past_cap" };
        let ttl = ttl(new.as_ref().map_or(now, |new| new.expires_at), now);
        let expected = expected.map(|bytes| [b"+", bytes].concat()).unwrap_or_default();
        let new = new.map(|new| value::encode(key, &new)).unwrap_or_default();
        let (arguments, patience) =
            ((operation, now.0, ttl, expected, new), self.patience_for(key).await?);
        match self.run(&self.records, &keys::record(key), arguments, patience).await {
            Ok(true) => Ok(Swap::Done),
            Ok(false) => Ok(Swap::Conflict),
            Err(error) if has_code(&error, "OOM") => Ok(Swap::Full),
            Err(error) => Err(error.into()),
        }
    }

    async fn has_room(&self, _: Table) -> Stored<bool> {
        // At maxmemory Redis refuses any SET, even one like this that would write nothing.
        match self.link.query::<()>(cmd("SET").arg(keys::PROBE).arg("").arg("XX")).await {
            Err(error) if has_code(&error, "OOM") => Ok(false),
            outcome => Ok(outcome.map(|()| true)?),
        }
    }

    /// The memory of the fullest primary.
    async fn fullness(&self) -> Stored<Vec<Fullness>> {
        let used_and_most = |info: InfoDict| info.get::<u64>("used_memory").zip(max_memory(&info));
        let all = self.info("memory").await?.into_iter().filter_map(used_and_most);
        let fullest = all.max_by_key(|&(used, most)| used * 100 / most);
        let (of, limited_by) = ("records", "Redis's maxmemory");
        Ok(Vec::from_iter(fullest.map(|(used, most)| Fullness { of, limited_by, used, most })))
    }

    async fn space(&self) -> Stored<Space> {
        let used = |info: &InfoDict| info.get::<u64>("used_memory").unwrap_or(0);
        let room = |info: &InfoDict| {
            // Redis may need as much again while it saves.
            let of_machine = || Some(info.get::<u64>("total_system_memory")? / 2);
            let most = max_memory(info).or_else(of_machine)?;
            Some(Space::room(most.saturating_sub(used(info)), most))
        };
        let all = self.info("memory").await?;
        // Keys spread evenly, so the fullest primary sets the limit.
        let room = all.iter().map(room).min().flatten().map(|least| least * all.len() as u64);
        Ok(Space { used: all.iter().map(used).sum(), room })
    }

    async fn warnings(&self) -> Stored<Vec<String>> {
        let mut warnings = Vec::new();
        for info in self.info("default").await? {
            let policy = info.get::<String>("maxmemory_policy").filter(|it| it != "noeviction");
            warnings.extend(policy.map(|policy| {
                format!("Redis may evict games in play: its maxmemory-policy is {policy}; set it to noeviction")
            }));
            warnings.extend((info.get("aof_enabled") == Some(0)).then(|| {
                "Redis will lose guesses if it crashes; set appendonly yes and appendfsync always".into()
            }));
        }
        warnings.sort();
        warnings.dedup();
        Ok(warnings)
    }

    async fn prolong(&self, key: Key, until: Moment, now: Moment) -> Stored<bool> {
        let arguments = ("prolong", now.0, ttl(until, now), value::head(key, until));
        Ok(self.run(&self.records, &keys::record(key), arguments, PATIENCE).await?)
    }

    async fn discard_damaged(&self, key: Key) -> Stored<()> {
        Ok(self.link.query::<()>(cmd("DEL").arg(keys::record(key))).await?)
    }

    async fn set_score(&self, new: NewScore, now: Moment) -> Stored<()> {
        let score = new.score.map(|score| score.to_number().to_string()).unwrap_or_default();
        let arguments = ("set", &new.member[..], score, ttl(new.expires_at, now));
        Ok(self
            .run(&self.leaderboards, &keys::leaderboard(new.leaderboard), arguments, PATIENCE)
            .await?)
    }

    async fn top(&self, leaderboard: Id, places: Range<usize>) -> Stored<Vec<(Id, Score)>> {
        let Some(last) = places.clone().last() else { return Ok(Vec::new()) };
        let key = keys::leaderboard(leaderboard);
        let range = Cmd::zrange_withscores(key, places.start as isize, last as isize);
        self.link.query::<Vec<_>>(&range).await?.into_iter().map(member).collect()
    }

    async fn after(&self, on: Id, last: (Id, Score), count: usize) -> Stored<Vec<(Id, Score)>> {
        let (key, arguments) =
            (keys::leaderboard(on), ("after", &last.0[..], last.1.to_number(), count));
        let later: Vec<_> = self.run(&self.leaderboards, &key, arguments, PATIENCE).await?;
        later.into_iter().map(member).collect()
    }

    async fn score(&self, leaderboard: Id, member: Id) -> Stored<Option<Score>> {
        let score = Cmd::zscore(keys::leaderboard(leaderboard), &member[..]);
        let score: Option<f64> = self.link.query(&score).await?;
        Ok(score.map(|score| Score::from_number(score as u64)))
    }

    async fn place(&self, leaderboard: Id, member: Id) -> Stored<Position> {
        let (key, arguments) = (keys::leaderboard(leaderboard), ("place", &member[..]));
        let (ahead, of) = self.run(&self.leaderboards, &key, arguments, PATIENCE).await?;
        Ok(Position { ahead, of })
    }

    async fn count_by_points(&self, leaderboard: Id) -> Stored<BTreeMap<u8, u64>> {
        Ok(self.run(&self.leaderboards, &keys::leaderboard(leaderboard), "count", PATIENCE).await?)
    }

    /// Redis drops what has expired by itself.
    async fn sweep(&self, _: Moment) -> Stored<()> {
        Ok(())
    }

    async fn check_ready(&self) -> Stored<()> {
        Ok(self.link.query(&Cmd::del(keys::PROBE)).await?)
    }

    async fn count_records(&self) -> Stored<Vec<(&'static str, u64)>> {
        Ok(vec![("all", self.link.query(&cmd("DBSIZE")).await?)])
    }

    async fn export(&self, part: Part, now: Moment, sink: &Sink) -> Stored<()> {
        let (started, mut scan) = (Instant::now(), Scan::new(&self.link, part).await?);
        while let Some(ids) = scan.next().await? {
            let Part::Records(table) = part else {
                for id in ids {
                    self.export_leaderboard(id, now + started.elapsed(), sink).await?;
                }
                continue;
            };
            let read = async |key| Exported::of_record(key, self.get(key, now).await);
            for page in ids.chunks(part.page()) {
                let page = try_join_all(page.iter().map(|&id| read(Key { table, id }))).await?;
                sink.send(page.into_iter().flatten().collect()).await?;
            }
        }
        Ok(())
    }

    fn is_shared(&self) -> bool {
        true
    }

    async fn announce(&self, id: Id) -> Stored<()> {
        Ok(self.link.query(&Cmd::publish(keys::CHANNEL, &id[..])).await?)
    }

    async fn listen(&self, listener: Listener<'_>) -> Stored<()> {
        channel::listen(self.link.client.any_node(), listener).await
    }
}
