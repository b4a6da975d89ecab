use std::collections::BTreeMap;
use std::ops::Range;
use std::sync::atomic::{AtomicBool, AtomicI64, AtomicUsize, Ordering::SeqCst};
use std::sync::{Arc, Mutex};

use async_trait::async_trait;
use guessd::internals::*;
use tokio::sync::oneshot;

use super::Answer;

/// More store calls than any request makes.
pub const CALLS: i64 = 40;

/// Fails one chosen call, before or after it takes effect.
pub struct Flaky {
    pub store: Arc<dyn Store>,
    calls_until_failure: AtomicI64,
    lands: AtomicBool,
    table_to_cut: Mutex<Option<Table>>,
    cut_at: Mutex<Option<Key>>,
    stall: Mutex<Option<(Table, oneshot::Receiver<()>)>>,
    /// The table of each record that has been read, and of each that a swap has been sent for.
    pub reads: Mutex<Vec<Table>>,
    pub swaps: Mutex<Vec<Table>>,
    /// How many calls it has had, and the bytes of the records that they read and wrote.
    pub calls: AtomicUsize,
    pub bytes: AtomicUsize,
}

impl Flaky {
    pub fn new(store: Arc<dyn Store>) -> Arc<Self> {
        Arc::new(Self {
            store,
            calls_until_failure: AtomicI64::new(-1),
            lands: AtomicBool::new(false),
            table_to_cut: Mutex::default(),
            cut_at: Mutex::default(),
            stall: Mutex::default(),
            reads: Mutex::default(),
            swaps: Mutex::default(),
            calls: AtomicUsize::new(0),
            bytes: AtomicUsize::new(0),
        })
    }

    /// Even and odd values of `which` fail the same call, before and after its effect.
    pub fn fail(&self, which: i64) {
        self.lands.store(which % 2 == 1, SeqCst);
        self.calls_until_failure.store(which / 2 % CALLS, SeqCst);
    }

    /// As `fail`, for work that may take any number of calls.
    pub fn fail_later(&self, which: i64) {
        self.fail(which);
        self.calls_until_failure.store(which / 2, SeqCst);
    }

    /// Whether the failure came.
    pub fn heal(&self) -> bool {
        self.calls_until_failure.swap(-1, SeqCst) < 0
    }

    /// Ends `request` just after its first write to `table`, as a crash would. Gives the key written.
    #[track_caller]
    pub fn cut_short(&self, table: Table, request: impl FnOnce() -> Answer) -> Key {
        *self.table_to_cut.lock().unwrap() = Some(table);
        request().problem(503, "store_unavailable");
        self.cut_at.lock().unwrap().take().unwrap()
    }

    /// Holds `request` just after its first read of `table`, until `meanwhile` has run.
    pub fn stalled(
        &self,
        table: Table,
        request: impl FnOnce() -> Answer + Send,
        meanwhile: impl FnOnce(),
    ) -> Answer {
        let (release, released) = oneshot::channel();
        *self.stall.lock().unwrap() = Some((table, released));
        std::thread::scope(|scope| {
            let request = scope.spawn(request);
            while self.stall.lock().unwrap().is_some() {
                assert!(!request.is_finished(), "it never read {table:?}");
                std::thread::yield_now();
            }
            meanwhile();
            release.send(()).unwrap();
            request.join().unwrap()
        })
    }

    fn count_bytes(&self, record: Option<&Record>) {
        self.bytes.fetch_add(record.map_or(0, |record| record.bytes.len()), SeqCst);
    }

    async fn call<T>(&self, call: impl Future<Output = Stored<T>>) -> Stored<T> {
        tokio::task::yield_now().await;
        self.calls.fetch_add(1, SeqCst);
        if self.calls_until_failure.fetch_sub(1, SeqCst) != 0 {
            return call.await;
        }
        if self.lands.load(SeqCst) {
            call.await?;
        }
        Err(Unavailable("injected".into()))
    }
}

#[async_trait]
impl Store for Flaky {
    async fn get(&self, key: Key, now: Moment) -> Stored<Option<Record>> {
        self.reads.lock().unwrap().push(key.table);
        // A credential then takes a while to check, as on Redis, and so a game is read ahead.
        let is_to_stall = self.stall.lock().unwrap().is_some();
        if is_to_stall && key.table == Table::Players {
            tokio::time::sleep(std::time::Duration::from_millis(20)).await;
        }
        let read = self.call(self.store.get(key, now)).await;
        self.count_bytes(read.as_ref().ok().and_then(Option::as_ref));
        let stall = self.stall.lock().unwrap().take_if(|(table, _)| *table == key.table);
        if let Some((_, released)) = stall {
            _ = released.await;
        }
        read
    }
    async fn swap(
        &self,
        key: Key,
        expected: Option<&[u8]>,
        new: Option<Record>,
        now: Moment,
        cap: Cap,
    ) -> Stored<Swap> {
        self.swaps.lock().unwrap().push(key.table);
        self.count_bytes(new.as_ref());
        if self.table_to_cut.lock().unwrap().take_if(|table| *table == key.table).is_some() {
            *self.cut_at.lock().unwrap() = Some(key);
            self.fail(1);
        }
        self.call(self.store.swap(key, expected, new, now, cap)).await
    }
    async fn has_room(&self, table: Table) -> Stored<bool> {
        self.call(self.store.has_room(table)).await
    }
    async fn fullness(&self) -> Stored<Vec<Fullness>> {
        self.store.fullness().await
    }
    async fn prolong(&self, key: Key, until: Moment, now: Moment) -> Stored<bool> {
        self.call(self.store.prolong(key, until, now)).await
    }
    async fn set_score(&self, new: NewScore, now: Moment) -> Stored<()> {
        self.call(self.store.set_score(new, now)).await
    }
    async fn top(&self, board: Id, places: Range<usize>) -> Stored<Vec<(Id, Score)>> {
        self.call(self.store.top(board, places)).await
    }
    async fn after(&self, board: Id, last: (Id, Score), count: usize) -> Stored<Vec<(Id, Score)>> {
        self.call(self.store.after(board, last, count)).await
    }

    async fn space(&self) -> Stored<guessd::internals::Space> {
        self.store.space().await
    }

    async fn score(&self, board: Id, member: Id) -> Stored<Option<Score>> {
        self.call(self.store.score(board, member)).await
    }
    async fn place(&self, board: Id, member: Id) -> Stored<Position> {
        self.call(self.store.place(board, member)).await
    }
    async fn count_by_points(&self, board: Id) -> Stored<BTreeMap<u8, u64>> {
        self.call(self.store.count_by_points(board)).await
    }
    async fn sweep(&self, now: Moment) -> Stored<()> {
        self.store.sweep(now).await
    }
    async fn check_ready(&self) -> Stored<()> {
        self.store.check_ready().await
    }
    async fn export(&self, part: Part, now: Moment, sink: &Sink) -> Stored<()> {
        self.call(self.store.export(part, now, sink)).await
    }
    async fn count_records(&self) -> Stored<Vec<(&'static str, u64)>> {
        self.store.count_records().await
    }
}
