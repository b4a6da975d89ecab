use std::net::TcpListener;
use std::ops::Deref;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicI64, AtomicU64, Ordering::SeqCst};
use std::time::Duration;

use actix_web::rt::System;
use guessd::internals::*;

use super::{Client, OPERATOR_KEY, Redis, SECRET_KEY};

/// Stands still until a test moves it.
#[derive(Default)]
pub struct TestClock {
    millis: AtomicI64,
    monotonic_millis: AtomicU64,
    pub panics: AtomicBool,
}

impl Clock for TestClock {
    fn now(&self) -> Moment {
        assert!(!self.panics.swap(false, SeqCst), "the test asked for a panic");
        Moment(self.millis.load(SeqCst))
    }

    fn monotonic(&self) -> Duration {
        Duration::from_millis(self.monotonic_millis.load(SeqCst))
    }
}

impl TestClock {
    /// Where every test server's clock begins.
    pub fn at_the_start() -> Self {
        let clock = Self::default();
        clock.set("2026-12-25T12:00:00Z");
        clock
    }

    /// Steps the wall clock alone: no time passes.
    pub fn set(&self, time: &str) {
        self.millis.store(time.parse::<jiff::Timestamp>().unwrap().as_millisecond(), SeqCst);
    }

    pub fn advance(&self, by: Duration) {
        self.millis.fetch_add(by.as_millis() as i64, SeqCst);
        self.monotonic_millis.fetch_add(by.as_millis() as u64, SeqCst);
    }
}

pub struct Setup {
    pub store: Arc<dyn Store>,
    pub settings: Settings,
    pub http: HttpSettings,
}

impl Default for Setup {
    fn default() -> Self {
        Self {
            store: Arc::new(MemoryStore::new(100_000)),
            settings: Settings {
                game_ttl: DAY,
                operator_key: Some(Credential::new(OPERATOR_KEY.as_bytes())),
                signup: Signup::Open,
                daily_zone: None,
                jwt: None,
                backup_share: 25,
            },
            http: HttpSettings { workers: 2, ..HttpSettings::default() },
        }
    }
}

/// The app in this process, on a clock that the test holds. It stops when dropped.
pub struct Server {
    client: Client,
    pub clock: Arc<TestClock>,
    pub play: Arc<Play>,
    pub store: Arc<dyn Store>,
    _stop: tokio::sync::oneshot::Sender<()>,
}

impl Server {
    pub fn new() -> Self {
        Self::set_up(Setup::default())
    }

    pub fn on(store: Arc<dyn Store>) -> Self {
        Self::claiming(Setup { store, ..Setup::default() })
    }

    /// Migrates and claims its store first, as the command does.
    pub fn claiming(setup: Setup) -> Self {
        let server = Self::set_up(setup);
        System::new().block_on(guessd::internals::migrate(&server.play)).unwrap();
        System::new().block_on(server.play.upkeep.claim_store()).unwrap();
        server
    }

    pub fn set_up(setup: Setup) -> Self {
        let clock = Arc::new(TestClock::at_the_start());
        let play = Arc::new(Play::new(
            Arc::clone(&setup.store),
            clock.clone(),
            ServerKey::new(SECRET_KEY.as_bytes()),
            PackSet::builtin(&BuiltinPacks::all()),
            setup.settings,
        ));

        let listener = TcpListener::bind("127.0.0.1:0").unwrap();
        let client = Client::new(listener.local_addr().unwrap().to_string());
        let (stop, stopped) = tokio::sync::oneshot::channel();
        let served = Arc::clone(&play);
        std::thread::spawn(move || {
            System::new().block_on(async {
                serve(served, setup.http, listener, async { _ = stopped.await })?.await
            })
        });
        Self { client, clock, play, store: setup.store, _stop: stop }
    }

    /// From now on it serves the packs in `folder` alone.
    pub fn serve_packs(&self, folder: &std::path::Path) {
        self.serve_packs_beside("none", folder);
    }

    /// `builtin` is as `--builtin-packs` takes it.
    pub fn serve_packs_beside(&self, builtin: &str, folder: &std::path::Path) {
        let sources = Sources { builtin: builtin.parse().unwrap(), folder: Some(folder.into()) };
        let (packs, faults) = sources.load(&PackSet::default());
        assert!(faults.is_empty(), "{faults}");
        self.serve(packs);
    }

    /// The folder is gone by the time that it returns.
    pub fn serve_site(&self, site: &super::SampleSite) {
        let packs = tempfile::tempdir().unwrap();
        site.write(packs.path());
        self.serve_packs(packs.path());
    }

    /// Another server on the same store and at the same time, with no packs and nothing cached.
    pub fn replica(&self) -> Self {
        let fresh = Self::on(Arc::clone(&self.store));
        fresh.clock.advance(self.clock.now() - fresh.clock.now());
        fresh.serve(PackSet::default());
        fresh.keep_packs();
        fresh
    }

    /// Wins today's PIN, which `set_pin` has chosen. It needs no HTTP, so many can go at once.
    pub async fn win_pin_directly(&self, person: String) {
        let (play, key) = (&self.play, OPERATOR_KEY.as_bytes());
        let identity = play.credentials.identify(key, Some(person.as_bytes())).await.unwrap();
        let caller = Caller::unlimited(identity);
        let pin = Choice { pack: "pin".into(), ..Choice::default() };
        let game = play.dailies.play(&caller, &pin, &When::default()).await.unwrap();
        let (id, guess) = (game.view.id.to_string(), "01234".into());
        play.games.command(identity, &id, game::Command::Guess(&guess, None)).await.unwrap();
    }

    pub fn serve(&self, packs: PackSet) {
        System::new().block_on(self.play.packs.replace(packs)).unwrap();
    }

    /// What a server does at its start, and then a few times an hour.
    pub fn keep_packs(&self) {
        System::new().block_on(self.play.upkeep.keep_packs()).unwrap();
        System::new().block_on(self.play.upkeep.clear_out_packs()).unwrap();
    }

    pub fn sweep(&self) {
        System::new().block_on(self.play.upkeep.sweep()).unwrap();
    }
}

impl Deref for Server {
    type Target = Client;

    fn deref(&self) -> &Client {
        &self.client
    }
}

/// Runs `test` on a new store of each kind. Redis has no cap but its own `maxmemory`.
pub fn on_every_store(max_records: usize, test: impl Fn(&str, Arc<dyn Store>)) {
    test("memory", Arc::new(MemoryStore::new(max_records)));
    let folder = tempfile::tempdir().unwrap();
    test("disk", Arc::new(DiskStore::open(folder.path(), max_records).unwrap()));
    if let Some(redis) = Redis::start(&[]) {
        test("redis", Arc::new(RedisStore::new(&redis.url(), None).unwrap()));
    }
    if let Some(cluster) = super::Cluster::start(&[]) {
        test("redis cluster", Arc::new(RedisStore::new(&cluster.url(), None).unwrap()));
    }
}

/// The key of a game's or a player's record, from its id in a response.
pub fn record_key(table: Table, id: &str) -> Key {
    Key { table, id: uuid::Uuid::parse_str(id).unwrap().into_bytes() }
}

pub fn challenge_key(code: &str) -> Key {
    let mut id = [0; 16];
    id[..code.len()].copy_from_slice(code.as_bytes());
    Key { table: Table::Challenges, id }
}
