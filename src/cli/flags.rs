//! The server's flags. Each is also a `GUESSD_*` variable.

use std::net::{SocketAddr, ToSocketAddrs};
use std::time::Duration;

use actix_web::http::header::HeaderName;
use clap::Args;
use clap::builder::{PossibleValue, PossibleValuesParser, RangedU64ValueParser, TypedValueParser};
use jiff::{Span, SpanRelativeTo};
use tracing::level_filters::LevelFilter;

use super::certificate::CertificateFlags;
use super::jwt::JwtFlags;
use super::output::Failure;
use crate::api::{CorsOrigins, DEFAULT_RATE_LIMIT, DEFAULT_RECORD_LIMIT, TrustedProxies};
use crate::clock::DAY;
use crate::pack::BuiltinPacks;
use crate::play::Signup;
use crate::text::quoted;

#[derive(Args)]
pub struct ServeFlags {
    #[command(flatten)]
    pub listen: Listen,

    /// An address and port at which /metrics is served with no key [default: none; the server's own
    /// port has it for the operator]
    #[arg(long, env = "GUESSD_METRICS_LISTEN", value_name = "ADDRESS", value_parser = parse_address)]
    pub metrics_listen: Option<SocketAddr>,

    #[command(flatten)]
    pub store: StoreFlag,

    #[command(flatten)]
    pub certificate: CertificateFlags,

    /// A folder with a subfolder for each of your packs; SIGHUP reloads them
    #[arg(long, env = "GUESSD_PACKS", value_name = "DIR")]
    pub packs: Option<std::path::PathBuf>,

    /// A folder with site.toml, which gives the page your own name and looks; SIGHUP reloads it
    #[arg(long, env = "GUESSD_SITE", value_name = "DIR")]
    pub site: Option<std::path::PathBuf>,

    /// The built-in packs to serve: all, none, or ids split by commas
    #[arg(long, env = "GUESSD_BUILTIN_PACKS", value_name = "IDS", default_value = "all")]
    pub builtin_packs: BuiltinPacks,

    /// How long a game lives after its last change, such as 90s or 7d
    #[arg(long, env = "GUESSD_GAME_TTL", value_name = "TIME", default_value = "24h", value_parser = parse_duration)]
    pub game_ttl: Duration,

    /// The most records to hold of each kind; past it, new ones are refused
    #[arg(long, env = "GUESSD_MAX_RECORDS", value_name = "COUNT", default_value_t = 1_000_000,
        value_parser = parse_count)]
    pub max_records: usize,

    /// The percentage of its disk that a folder store's own daily backups may take; 0 makes none
    #[arg(long, env = "GUESSD_BACKUP_SHARE", value_name = "PERCENT", default_value_t = 25,
        value_parser = clap::value_parser!(u8).range(..=100))]
    pub backup_share: u8,

    /// Requests a second for an address, with a burst of 20 times that. 0 turns off every limit
    /// on addresses
    #[arg(long, env = "GUESSD_RATE_LIMIT", value_name = "COUNT", default_value_t = DEFAULT_RATE_LIMIT,
        value_parser = clap::value_parser!(u32).range(..=100_000_000))]
    pub rate_limit: u32,

    /// New games a day for an address, which may also make a fortieth as many players; 0 is no limit
    #[arg(long, env = "GUESSD_RECORD_LIMIT", value_name = "COUNT", default_value_t = DEFAULT_RECORD_LIMIT,
        value_parser = clap::value_parser!(u32).range(..=100_000_000))]
    pub record_limit: u32,

    /// The connections that an address may hold open; 0 is no limit. Exempt are trusted proxies, and an
    /// address that has shown the operator key [default: 4096, or a quarter of the limit on open files]
    #[arg(long, env = "GUESSD_MAX_CONNECTIONS_PER_ADDRESS", value_name = "COUNT")]
    pub max_connections_per_address: Option<u32>,

    /// The proxies whose X-Forwarded-For counts: addresses or CIDRs, split by commas
    #[arg(long, env = "GUESSD_TRUSTED_PROXIES", value_name = "CIDRS", default_value = "none")]
    pub trusted_proxies: TrustedProxies,

    /// The header in which a trusted proxy gives the client's address, such as Fly-Client-IP
    #[arg(long, env = "GUESSD_CLIENT_IP_HEADER", value_name = "NAME")]
    pub client_ip_header: Option<HeaderName>,

    /// Who makes players
    #[arg(long, env = "GUESSD_SIGNUP", value_name = "WHO", default_value = "open", value_parser = signup_parser())]
    pub signup: Signup,

    #[command(flatten)]
    pub jwt: JwtFlags,

    /// One zone whose dates everyone's dailies follow, such as Europe/Paris or +03:00 [default: the
    /// site's, or else each request's own]
    #[arg(long, env = "GUESSD_DAILY_ZONE", value_name = "ZONE", allow_hyphen_values = true,
        value_parser = crate::clock::find_zone)]
    pub daily_zone: Option<jiff::tz::TimeZone>,

    /// Serve no page to play on at /, and no console
    #[arg(long, env = "GUESSD_NO_WEB", value_parser = clap::builder::BoolishValueParser::new())]
    pub no_web: bool,

    /// The sites whose scripts may read the API's answers: *, none, or origins split by commas. A
    /// plain request from any other site still takes effect
    #[arg(long, env = "GUESSD_CORS_ORIGINS", value_name = "ORIGINS", default_value = "*")]
    pub cors_origins: CorsOrigins,

    /// Threads that serve requests [default: one a core]
    #[arg(long, env = "GUESSD_WORKERS", value_name = "COUNT",
        value_parser = RangedU64ValueParser::<usize>::new().range(1..=512))]
    pub workers: Option<usize>,

    /// The least severe level to log: off, error, warn, info, debug or trace
    #[arg(long, env = "GUESSD_LOG", value_name = "LEVEL", default_value = "info")]
    pub log: LevelFilter,
}

#[derive(Args)]
pub struct StoreFlag {
    /// Where games are kept: a folder, memory, or a redis:// or redis+cluster:// URL (rediss for TLS)
    #[arg(long = "store", env = "GUESSD_STORE", value_name = "STORE", default_value = "guessd-data",
        hide_env_values = true, value_parser = clap::builder::NonEmptyStringValueParser::new())]
    pub location: String,
}

#[derive(Args)]
pub struct Listen {
    /// The server's address and port. PORT replaces the port, unless this is given as a flag
    /// [default: 127.0.0.1:8080] [env: GUESSD_LISTEN]
    #[arg(long, value_name = "ADDRESS", value_parser = parse_address)]
    listen: Option<SocketAddr>,
}

impl Listen {
    /// The image sets `GUESSD_LISTEN` and a hosting platform sets `PORT`, so `PORT` has to win.
    pub fn address(&self) -> Result<SocketAddr, Failure> {
        if let Some(address) = self.listen {
            return Ok(address);
        }
        let mut address = match variable("GUESSD_LISTEN") {
            Some(text) => parse_address(&text)
                .map_err(|reason| format!("GUESSD_LISTEN is {}: {reason}", quoted(&text)))?,
            None => SocketAddr::from(([127, 0, 0, 1], 8080)),
        };
        if let Some(port) = variable("PORT") {
            let not_a_port = |_| format!("PORT is {}: use a number from 0 to 65535", quoted(&port));
            address.set_port(port.trim().parse().map_err(not_a_port)?);
        }
        Ok(address)
    }
}

/// An empty variable counts as unset, since that is what a compose file makes of a missing one.
pub fn variable(name: &str) -> Option<String> {
    std::env::var_os(name)
        .map(|value| value.to_string_lossy().into_owned())
        .filter(|value| !value.is_empty())
}

fn parse_address(text: &str) -> Result<SocketAddr, String> {
    let addresses = text.to_socket_addrs().into_iter().flatten();
    addresses
        .min_by_key(SocketAddr::is_ipv6)
        .ok_or_else(|| "use an address and a port, such as 127.0.0.1:8080 or [::]:8080".to_owned())
}

fn signup_parser() -> impl TypedValueParser<Value = Signup> {
    let open = PossibleValue::new("open").help("Anyone makes players");
    let operator = PossibleValue::new("operator")
        .help("Only the operator makes players, and a daily that is not final needs one");
    PossibleValuesParser::new([open, operator])
        .map(|who| if who == "open" { Signup::Open } else { Signup::Operator })
}

/// For any flag that takes a time. The upper bound keeps its sum with the present from overflowing.
pub fn parse_duration(text: &str) -> Result<Duration, String> {
    let allowed = Duration::from_secs(1)..=DAY.saturating_mul(3650);
    let span =
        text.parse::<Span>().and_then(|span| span.to_duration(SpanRelativeTo::days_are_24_hours()));
    (span.ok().and_then(|duration| Duration::try_from(duration).ok()))
        .filter(|duration| allowed.contains(duration))
        .ok_or_else(|| "use a time from 1s to 3650d, such as 90s, 10m, 24h or 7d".to_owned())
}

fn parse_count(text: &str) -> Result<usize, String> {
    let count = text.replace([',', '_'], "").parse().ok().filter(|&count| count > 0);
    count.ok_or_else(|| "use a whole number above 0, such as 1,000,000".to_owned())
}
