//! A store in Redis or Valkey, which any number of replicas may share.

mod link;

use std::collections::BTreeMap;
use std::time::Duration;

use async_trait::async_trait;
use redis::{
    Client, Cmd, FromRedisValue, InfoDict, RedisError, RedisResult, Script, ScriptInvocation,
};

use super::contract::{Id, Key, NewScore, Record, Score, Store, Stored, Swap, Table, Unavailable};
use crate::clock::{DAY, Moment};
use link::Link;

/// An outage must be a 503 within two seconds.
const PATIENCE: Duration = Duration::from_millis(1500);
/// A pack's revision may have a hundred megabytes.
const PATIENCE_FOR_A_PACK: Duration = Duration::from_secs(30);
const LONGEST_TTL: Duration = DAY.saturating_mul(365 * 10_000);

pub struct RedisStore {
    link: Link,
    records: Script,
    leaderboards: Script,
}

fn record_key(key: Key) -> String {
    format!("guessd:{}:{}", <&str>::from(key.table), hex::encode(key.id))
}

fn leaderboard_key(leaderboard: Id) -> String {
    format!("guessd:boards:{}", hex::encode(leaderboard))
}

/// Relative, so that it does not matter whether Redis's clock agrees with ours.
fn ttl(expires_at: Moment, now: Moment) -> u64 {
    (expires_at - now).min(LONGEST_TTL).as_millis().max(1) as u64
}

fn marked(bytes: Option<&[u8]>) -> Vec<u8> {
    bytes.map(|bytes| [b"+", bytes].concat()).unwrap_or_default()
}

impl RedisStore {
    /// Does not connect yet. No error repeats `url`, which may hold a password.
    pub fn new(url: &str) -> Stored<Self> {
        let (records, leaderboards) = (
            Script::new(include_str!("records.lua")),
            Script::new(include_str!("leaderboards.lua")),
        );
        Ok(Self { link: Link::new(Client::open(url)?), records, leaderboards })
    }

    /// The ways in which Redis is set up to lose games.
    pub async fn warnings(&self) -> Stored<Vec<String>> {
        let info: InfoDict = self.query(PATIENCE, &redis::cmd("INFO")).await?;
        let mut warnings = Vec::new();
        if let Some(policy) =
            info.get::<String>("maxmemory_policy").filter(|policy| policy != "noeviction")
        {
            warnings.push(format!("Redis may evict games in play: its maxmemory-policy is {policy}; set it to noeviction"));
        }
        if info.get("aof_enabled") == Some(0) {
            warnings.push(
                "Redis will lose guesses if it crashes; set appendonly yes and appendfsync always"
                    .to_owned(),
            );
        }
        Ok(warnings)
    }

    async fn query<T: FromRedisValue>(&self, patience: Duration, command: &Cmd) -> RedisResult<T> {
        let send = |mut connection, _| async move { command.query_async(&mut connection).await };
        self.link.run(patience, send).await
    }

    /// The script's last argument says whether it may have run already.
    async fn invoke<'a, T: FromRedisValue>(
        &self,
        patience: Duration,
        call: impl Fn() -> ScriptInvocation<'a> + Sync,
    ) -> RedisResult<T> {
        let call = &call;
        self.link
            .run(patience, |mut connection, is_retry| async move {
                call().arg(is_retry).invoke_async(&mut connection).await
            })
            .await
    }

    fn on_record(
        &self,
        key: Key,
        operation: &str,
        expires_at: Moment,
        now: Moment,
    ) -> ScriptInvocation<'_> {
        let mut call = self.records.key(record_key(key));
        call.arg(operation)
            .arg(now.0)
            .arg(&expires_at.0.to_be_bytes()[..])
            .arg(ttl(expires_at, now));
        call
    }

    /// A long wait is allowed only once Redis has shown that it is there.
    async fn patience_for(&self, key: Key) -> Stored<Duration> {
        if key.table != Table::Revisions {
            return Ok(PATIENCE);
        }
        self.query::<()>(PATIENCE, &redis::cmd("PING")).await?;
        Ok(PATIENCE_FOR_A_PACK)
    }
}

#[async_trait]
impl Store for RedisStore {
    async fn get(&self, key: Key, now: Moment) -> Stored<Option<Record>> {
        let value: Option<Vec<u8>> =
            self.query(self.patience_for(key).await?, &Cmd::get(record_key(key))).await?;
        Ok(value
            .map(|value| Record::from_value(&value))
            .transpose()?
            .filter(|record| record.expires_at > now))
    }

    async fn swap(
        &self,
        key: Key,
        expected: Option<&[u8]>,
        new: Option<Record>,
        now: Moment,
    ) -> Stored<Swap> {
        let call = || {
            let mut call =
                self.on_record(key, "swap", new.as_ref().map_or(now, |new| new.expires_at), now);
            call.arg(marked(expected)).arg(marked(new.as_ref().map(|new| &*new.bytes)));
            call
        };
        match self.invoke(self.patience_for(key).await?, call).await {
            Ok(true) => Ok(Swap::Done),
            Ok(false) => Ok(Swap::Conflict),
            // Redis 6 wraps the code in a script error.
            Err(error) if error.code() == Some("OOM") || error.to_string().contains("-OOM") => {
                Ok(Swap::Full)
            }
            Err(error) => Err(error.into()),
        }
    }

    async fn prolong(&self, key: Key, until: Moment, now: Moment) -> Stored<bool> {
        Ok(self.invoke(PATIENCE, || self.on_record(key, "prolong", until, now)).await?)
    }

    async fn set_score(&self, new: NewScore, now: Moment) -> Stored<()> {
        let NewScore { leaderboard, member, score, expires_at } = new;
        let call = || {
            let mut call = self.leaderboards.key(leaderboard_key(leaderboard));
            call.arg("set")
                .arg(&member[..])
                .arg(score.map(|score| score.to_number().to_string()).unwrap_or_default())
                .arg(ttl(expires_at, now));
            call
        };
        Ok(self.invoke(PATIENCE, call).await?)
    }

    async fn top(&self, leaderboard: Id, count: usize) -> Stored<Vec<(Id, Score)>> {
        let mut command = redis::cmd("ZRANGEBYSCORE");
        command
            .arg(leaderboard_key(leaderboard))
            .arg(&["-inf", "+inf", "WITHSCORES", "LIMIT", "0"])
            .arg(count);
        let members: Vec<(Vec<u8>, f64)> = self.query(PATIENCE, &command).await?;
        let member = |(id, score): (Vec<u8>, f64)| {
            Ok((
                id.try_into().map_err(|_| Unavailable::damaged())?,
                Score::from_number(score as u64),
            ))
        };
        members.into_iter().map(member).collect()
    }

    async fn count_by_points(&self, leaderboard: Id) -> Stored<BTreeMap<u8, u64>> {
        let call = || {
            let mut call = self.leaderboards.key(leaderboard_key(leaderboard));
            call.arg("count");
            call
        };
        Ok(self.invoke(PATIENCE, call).await?)
    }

    /// Redis drops what has expired by itself.
    async fn sweep(&self, _: Moment) -> Stored<()> {
        Ok(())
    }

    async fn count_records(&self) -> Stored<Vec<(&'static str, u64)>> {
        // Deleting a key that is never there shows that Redis takes writes.
        self.query::<()>(PATIENCE, &Cmd::del("guessd:probe")).await?;
        Ok(vec![("all", self.query(PATIENCE, &redis::cmd("DBSIZE")).await?)])
    }
}

impl From<RedisError> for Unavailable {
    fn from(error: RedisError) -> Self {
        Self(format!("Redis: {error}"))
    }
}
