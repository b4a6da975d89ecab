//! Makes the services, and hands each the others that it uses.

use std::sync::Arc;
use std::time::Duration;

use jiff::tz::TimeZone;

use super::activity::Activity;
use super::caller::Signup;
use super::dailies::{
    Calendar, Dailies, DailyClues, DailySecrets, Dates, Rotations, Schedules, StatsImports,
};
use super::drafts::{Drafts, Imports, LiveFolders, Previews, Publisher, StoredDrafts};
use super::games::{
    Assistance, Challenges, ClueFiles, Games, History, PastDailies, Referee, Scorekeeper, Tallies,
    Turnout,
};
use super::groups::Groups;
use super::hosting::{Hosting, Watching};
use super::leaderboards::Leaderboards;
use super::operating::{Backups, Checkup, DailyBackups, Directory, Moderation, Replicas, Upkeep};
use super::packs::{Library, PackMedia, Packs, Uploads};
use super::players::{Credentials, Issuer, JwtSettings, Links, Listings, Owners, Players};
use super::rooms::{Feeds, Rooms};
use super::sessions::Sessions;
use super::site::{Sites, Zones};
use super::storage::{Records, Tenancy};
use crate::clock::Clock;
use crate::metrics::Metrics;
use crate::pack::PackSet;
use crate::secret::{Credential, ServerKey};
use crate::store::{Metered, Store};

#[derive(Clone, Debug)]
pub struct Settings {
    /// How long a game lives after its last change.
    pub game_ttl: Duration,
    pub operator_key: Option<Credential>,
    pub signup: Signup,
    pub jwt: Option<JwtSettings>,
    /// The one zone whose dates all dailies follow. It outranks a site's.
    pub daily_zone: Option<TimeZone>,
    /// The percentage of its disk that a folder store's own backups may take.
    pub backup_share: u8,
}

/// What `migrate` works with.
pub struct Storage {
    /// A store that is full takes these too.
    pub records: Records,
    pub tallies: Tallies,
    pub key: Arc<ServerKey>,
}

pub struct Play {
    pub packs: Arc<Packs>,
    pub media: PackMedia,
    pub clue_files: Arc<ClueFiles>,
    pub uploads: Arc<Uploads>,
    pub sites: Arc<Sites>,
    pub games: Arc<Games>,
    pub history: History,
    pub past_dailies: PastDailies,
    pub challenges: Challenges,
    pub dailies: Dailies,
    pub stats_imports: StatsImports,
    pub dates: Dates,
    pub daily_secrets: Arc<DailySecrets>,
    pub players: Players,
    pub credentials: Credentials,
    pub scorekeeper: Scorekeeper,
    pub leaderboards: Leaderboards,
    pub groups: Groups,
    pub moderation: Moderation,
    pub hosting: Hosting,
    pub watching: Watching,
    pub advice: Assistance,
    pub backups: Backups,
    pub daily_backups: Arc<DailyBackups>,
    pub sessions: Arc<Sessions>,
    pub activity: Arc<Activity>,
    pub calendar: Calendar,
    pub directory: Directory,
    pub checkup: Checkup,
    pub drafts: Drafts,
    pub imports: Imports,
    pub publisher: Publisher,
    pub previews: Previews,
    pub replicas: Replicas,
    pub(crate) storage: Storage,
    pub upkeep: Upkeep,
    pub metrics: Arc<Metrics>,
    pub clock: Arc<dyn Clock>,
}

impl Play {
    pub fn new(
        store: Arc<dyn Store>,
        clock: Arc<dyn Clock>,
        key: ServerKey,
        packs: PackSet,
        Settings { game_ttl, operator_key, signup, jwt, daily_zone, backup_share }: Settings,
    ) -> Self {
        let (metrics, key) = (Arc::new(Metrics::default()), Arc::new(key));
        let store = Arc::new(Metered { store, metrics: metrics.clone() });
        let tenancy = Arc::new(Tenancy::new(store.clone(), clock.clone(), key.clone()));
        let records = Records::new(store, clock.clone(), tenancy);
        let library = Arc::new(Library::new(records.clone()));
        let packs = Arc::new(Packs::new(records.clone(), library.clone(), packs));
        let uploads = Arc::new(Uploads::new(records.clone(), packs.clone(), library.clone()));
        let zones = Arc::new(Zones::new(&records, daily_zone));
        let sites = Arc::new(Sites::new(records.clone(), packs.clone(), zones.clone(), signup));
        let activity = Arc::new(Activity::new(records.clone(), zones.clone()));
        let sessions = Arc::new(Sessions::new(records.clone(), operator_key.as_ref()));
        let feeds = Arc::new(Feeds::default());
        let rooms = Arc::new(Rooms {
            records: records.clone(),
            packs: packs.clone(),
            feeds: feeds.clone(),
        });

        let listings = Listings { records: records.clone(), rooms: rooms.clone() };
        let players = Players { records: records.clone(), listings: listings.clone(), signup };
        let owners = Owners {
            records: records.clone(),
            players: players.clone(),
            activity: activity.clone(),
        };

        let turnout = Arc::new(Turnout::new(records.clone()));
        let tallies = Tallies { records: records.clone() };
        let scorekeeper = Scorekeeper {
            records: records.clone(),
            players: players.clone(),
            listings: listings.clone(),
            tallies: tallies.clone(),
            zones: zones.clone(),
            game_ttl,
        };
        let referee = Referee {
            records: records.clone(),
            rooms: rooms.clone(),
            packs: packs.clone(),
            key: key.clone(),
            metrics: metrics.clone(),
        };
        let games = Arc::new(Games {
            records: records.clone(),
            packs: packs.clone(),
            owners: owners.clone(),
            scorekeeper: scorekeeper.clone(),
            referee: referee.clone(),
            turnout: turnout.clone(),
            activity: activity.clone(),
            metrics: metrics.clone(),
            key: key.clone(),
            game_ttl,
            signup,
        });
        let history = History {
            records: records.clone(),
            players: players.clone(),
            packs: packs.clone(),
            referee: referee.clone(),
            games: games.clone(),
        };

        let dates = Dates { packs: packs.clone(), clock: clock.clone(), zones: zones.clone() };
        let rotations =
            Rotations { records: records.clone(), key: key.clone(), zones: zones.clone() };
        let schedules = Schedules {
            records: records.clone(),
            rotations: rotations.clone(),
            key: key.clone(),
            zones,
        };
        let daily_secrets = Arc::new(DailySecrets {
            records: records.clone(),
            packs: packs.clone(),
            rotations,
            schedules: schedules.clone(),
            key: key.clone(),
        });
        let media =
            PackMedia { packs: packs.clone(), library: library.clone(), clock: clock.clone() };
        let clue_files = Arc::new(ClueFiles::new(media.clone()));
        let clues = DailyClues { records: records.clone(), key: key.clone() };
        let backups =
            Backups { records: records.clone(), library: library.clone(), key: key.clone() };
        let daily_backups = Arc::new(DailyBackups {
            records: records.clone(),
            backups: backups.clone(),
            share: backup_share,
            failure: Default::default(),
        });
        let drafts = StoredDrafts::new(records.clone(), library.clone());
        let live = LiveFolders {
            stored: drafts.clone(),
            packs: packs.clone(),
            library: library.clone(),
            uploads: uploads.clone(),
            sites: sites.clone(),
        };
        Self {
            drafts: Drafts::new(
                live.clone(),
                drafts.clone(),
                packs.clone(),
                library.clone(),
                uploads.clone(),
            ),
            imports: Imports {
                live: live.clone(),
                stored: drafts.clone(),
                activity: activity.clone(),
                reading: Default::default(),
            },
            publisher: Publisher {
                live,
                stored: drafts.clone(),
                uploads: uploads.clone(),
                sites: sites.clone(),
                games: games.clone(),
                reading: Default::default(),
            },
            previews: Previews {
                stored: drafts.clone(),
                sites: sites.clone(),
                key: key.clone(),
                clock: clock.clone(),
                latest: Default::default(),
            },
            calendar: Calendar {
                dates: dates.clone(),
                secrets: daily_secrets.clone(),
                clues: clues.clone(),
                turnout: turnout.clone(),
                games: games.clone(),
                clock: clock.clone(),
            },
            directory: Directory {
                records: records.clone(),
                players: players.clone(),
                listings: listings.clone(),
            },
            checkup: Checkup {
                records: records.clone(),
                packs: packs.clone(),
                sites: sites.clone(),
                activity: activity.clone(),
                daily_backups: daily_backups.clone(),
            },
            media,
            credentials: Credentials {
                sessions: sessions.clone(),
                records: records.clone(),
                players: players.clone(),
                links: Links { records: records.clone(), players: players.clone() },
                issuer: jwt.map(|jwt| Issuer::new(jwt, key.clone(), clock.clone())),
                key: key.clone(),
                operator_key,
            },
            challenges: Challenges {
                records: records.clone(),
                packs: packs.clone(),
                games: games.clone(),
                history: history.clone(),
                tallies: tallies.clone(),
                owners: owners.clone(),
                scorekeeper: scorekeeper.clone(),
                key: key.clone(),
                signup,
            },
            past_dailies: PastDailies {
                records: records.clone(),
                packs: packs.clone(),
                scorekeeper: scorekeeper.clone(),
            },
            advice: Assistance::new(games.clone(), packs.clone()),
            dailies: Dailies {
                dates: dates.clone(),
                secrets: daily_secrets.clone(),
                clues,
                owners: owners.clone(),
                turnout,
                clock: clock.clone(),
                key: key.clone(),
                games: games.clone(),
                scorekeeper: scorekeeper.clone(),
                tallies: tallies.clone(),
                game_ttl,
                signup,
            },
            stats_imports: StatsImports {
                dates: dates.clone(),
                players: players.clone(),
                scorekeeper: scorekeeper.clone(),
            },
            hosting: Hosting {
                records: records.clone(),
                rooms,
                packs: packs.clone(),
                games: games.clone(),
                players: players.clone(),
                owners,
                referee: referee.clone(),
                listings: listings.clone(),
                key: key.clone(),
            },
            watching: Watching {
                referee,
                feeds: feeds.clone(),
                clock: clock.clone(),
                open_streams: metrics.streams.clone(),
            },
            leaderboards: Leaderboards {
                listings: listings.clone(),
                players: players.clone(),
                scorekeeper: scorekeeper.clone(),
            },
            groups: Groups {
                listings,
                tallies: tallies.clone(),
                players: players.clone(),
                scorekeeper: scorekeeper.clone(),
                games: games.clone(),
                clock: clock.clone(),
                key: key.clone(),
            },
            moderation: Moderation { players: players.clone(), scorekeeper: scorekeeper.clone() },
            replicas: Replicas { records: records.clone(), feeds, library: library.clone() },
            backups,
            daily_backups,
            sessions,
            activity,
            storage: Storage { records: records.past_cap(), tallies, key },
            upkeep: Upkeep {
                records,
                packs: packs.clone(),
                uploads: uploads.clone(),
                sites: sites.clone(),
                library,
                drafts,
                schedules,
                clue_files: clue_files.clone(),
                metrics: metrics.clone(),
            },
            clue_files,
            packs,
            uploads,
            sites,
            games,
            history,
            dates,
            daily_secrets,
            players,
            scorekeeper,
            metrics,
            clock,
        }
    }
}
