//! Makes the services, and hands each the others that it uses.

use std::sync::Arc;
use std::time::Duration;

use jiff::tz::TimeZone;

use super::advice::Advice;
use super::backups::Backups;
use super::caller::Signup;
use super::challenges::Challenges;
use super::community::Community;
use super::dailies::{Dailies, DailySecrets, Dates, Rotations};
use super::games::Games;
use super::history::History;
use super::hosting::Hosting;
use super::leaderboards::Leaderboards;
use super::listings::Listings;
use super::moderation::Moderation;
use super::packs::{Library, PackMedia, Packs, Uploads};
use super::players::{Credentials, Players, Scorekeeper};
use super::records::Records;
use super::replicas::Replicas;
use super::rooms::{Rooms, Watching};
use super::tenancy::Tenancy;
use super::turnout::Turnout;

use super::upkeep::Upkeep;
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
    /// The one zone whose dates all dailies follow.
    pub daily_zone: Option<TimeZone>,
}

/// What `migrate` works with.
pub struct Storage {
    /// A store that is full takes these too.
    pub records: Records,
    pub leaderboards: Leaderboards,
    pub key: Arc<ServerKey>,
}

pub struct Play {
    pub packs: Arc<Packs>,
    pub media: PackMedia,
    pub uploads: Arc<Uploads>,
    pub games: Arc<Games>,
    pub history: History,
    pub challenges: Challenges,
    pub dailies: Dailies,
    pub turnout: Arc<Turnout>,
    pub players: Players,
    pub credentials: Credentials,
    pub scorekeeper: Scorekeeper,
    pub community: Community,
    pub moderation: Moderation,
    pub rooms: Arc<Rooms>,
    pub hosting: Hosting,
    pub watching: Watching,
    pub advice: Advice,
    pub backups: Backups,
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
        Settings { game_ttl, operator_key, signup, daily_zone }: Settings,
    ) -> Self {
        let (metrics, key) = (Arc::new(Metrics::default()), Arc::new(key));
        let store = Arc::new(Metered { store, metrics: metrics.clone() });
        let tenancy = Arc::new(Tenancy::new(store.clone(), clock.clone(), key.clone()));
        let records = Records::new(store, clock.clone(), tenancy);
        let library = Arc::new(Library::new(records.clone()));
        let packs = Arc::new(Packs::new(records.clone(), library.clone(), packs));
        let uploads = Arc::new(Uploads::new(records.clone(), packs.clone(), library.clone()));
        let turnout = Arc::new(Turnout::new(records.clone()));
        let leaderboards = Leaderboards { records: records.clone() };
        let rooms =
            Arc::new(Rooms::new(records.clone(), packs.clone(), key.clone(), metrics.clone()));
        let listings = Listings {
            records: records.clone(),
            leaderboards: leaderboards.clone(),
            rooms: rooms.clone(),
        };
        let players = Players { records: records.clone(), listings: listings.clone(), signup };
        let scorekeeper = Scorekeeper {
            records: records.clone(),
            players: players.clone(),
            leaderboards: leaderboards.clone(),
            daily_zone: daily_zone.clone(),
            game_ttl,
        };
        let games = Arc::new(Games {
            records: records.clone(),
            packs: packs.clone(),
            scorekeeper: scorekeeper.clone(),
            rooms: rooms.clone(),
            turnout: turnout.clone(),
            metrics: metrics.clone(),
            key: key.clone(),
            game_ttl,
        });
        let history = History {
            records: records.clone(),
            players: players.clone(),
            packs: packs.clone(),
            rooms: rooms.clone(),
            games: games.clone(),
        };
        Self {
            challenges: Challenges {
                records: records.clone(),
                packs: packs.clone(),
                games: games.clone(),
                history: history.clone(),
                leaderboards: leaderboards.clone(),
                scorekeeper: scorekeeper.clone(),
                key: key.clone(),
            },
            community: Community {
                listings: listings.clone(),
                leaderboards: leaderboards.clone(),
                players: players.clone(),
                scorekeeper: scorekeeper.clone(),
                games: games.clone(),
                clock: clock.clone(),
                key: key.clone(),
            },
            moderation: Moderation { players: players.clone(), scorekeeper: scorekeeper.clone() },
            hosting: Hosting {
                records: records.clone(),
                rooms: rooms.clone(),
                packs: packs.clone(),
                games: games.clone(),
                players: players.clone(),
                scorekeeper: scorekeeper.clone(),
                listings,
                key: key.clone(),
            },
            watching: Watching::new(rooms.clone(), metrics.streams.clone()),
            storage: Storage {
                records: records.past_cap(),
                leaderboards: leaderboards.clone(),
                key: key.clone(),
            },
            replicas: Replicas {
                records: records.clone(),
                rooms: rooms.clone(),
                library: library.clone(),
            },
            media: PackMedia {
                packs: packs.clone(),
                library: library.clone(),
                clock: clock.clone(),
            },
            dailies: Dailies {
                dates: Dates {
                    packs: packs.clone(),
                    clock: clock.clone(),
                    daily_zone: daily_zone.clone(),
                },
                secrets: DailySecrets {
                    records: records.clone(),
                    packs: packs.clone(),
                    rotations: Rotations { records: records.clone(), key: key.clone(), daily_zone },
                    key: key.clone(),
                },
                games: games.clone(),
                scorekeeper: scorekeeper.clone(),
                leaderboards,
                game_ttl,
                signup,
            },
            credentials: Credentials {
                records: records.clone(),
                players: players.clone(),
                key: key.clone(),
                operator_key,
            },
            backups: Backups { records: records.clone(), library: library.clone(), key },
            upkeep: Upkeep {
                records,
                packs: packs.clone(),
                uploads: uploads.clone(),
                library,
                metrics: metrics.clone(),
            },
            advice: Advice::new(games.clone(), packs.clone()),
            packs,
            uploads,
            turnout,
            games,
            history,
            rooms,
            players,
            scorekeeper,
            metrics,
            clock,
        }
    }
}
