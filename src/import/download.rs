//! Copies of the files that a table links to. They are kept until the pack is written, so an import
//! that stops goes on from there.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::time::Duration;

use jiff::Timestamp;
use sha2::{Digest, Sha256};
use strum::VariantArray;
use ureq::http::Response;
use ureq::{Agent, Body};

use crate::http_client;
use crate::pack::{MEBIBYTE, size_limit};
use crate::rules::FileType;

const TRIES: u32 = 4;
/// A server that asks for a longer pause ends the downloads.
const LONGEST_PAUSE: Duration = Duration::from_secs(120);
/// After so many files in a row that got no answer, the network is taken to be down.
const FAILURES_IN_A_ROW: u32 = 3;
/// Links to these hosts lead to a page with a media player, and not to a file.
const PAGE_HOSTS: [&str; 8] = [
    "youtube.com",
    "youtu.be",
    "soundcloud.com",
    "open.spotify.com",
    "music.apple.com",
    "bandcamp.com",
    "vimeo.com",
    "tidal.com",
];

#[derive(Clone)]
pub struct Downloader {
    folder: PathBuf,
    /// How long a server may stay silent. A whole file may take eight times as long.
    pub patience: Duration,
    /// Called after each link, with the number that are done and the total.
    progress: fn(usize, usize),
}

enum Failure {
    /// Asking again would not help.
    Lasting(String),
    /// Worth another try. It has the pause that the server asks for, if any.
    Passing(String, Option<Duration>),
}

pub fn is_page(link: &str) -> bool {
    let host = link.split('/').nth(2).unwrap_or_default();
    PAGE_HOSTS.iter().any(|known| format!(".{host}").ends_with(&format!(".{known}")))
}

impl Downloader {
    /// The copies go in a hidden folder beside `out`, which is the new pack's folder.
    pub fn new(out: &Path, progress: fn(usize, usize)) -> Self {
        let id = out.file_name().unwrap_or_default().to_string_lossy();
        Self {
            folder: out.with_file_name(format!(".{id}-downloads")),
            patience: Duration::from_secs(15),
            progress,
        }
    }

    pub fn remove_copies(&self) {
        _ = std::fs::remove_dir_all(&self.folder);
    }

    /// Each link, with its copy or why there is none. It asks for one file at a time.
    pub fn fetch_all<'a>(
        &self,
        links: impl Iterator<Item = &'a String>,
    ) -> Vec<(String, Result<PathBuf, String>)> {
        let config =
            http_client::config(self.patience).tls_config(http_client::trusting_the_system());
        let agent = config.timeout_global(Some(8 * self.patience)).build().new_agent();
        let (links, mut failures) = (BTreeSet::from_iter(links), 0);
        let fetch = |(done, link): (usize, &&String)| {
            let outcome = match self.earlier_copy(link) {
                Some(copy) => Ok(copy),
                None if failures >= FAILURES_IN_A_ROW => {
                    Err("the downloads were stopped. Import again to go on".to_owned())
                }
                None => self.fetch(&agent, link, &mut failures),
            };
            (self.progress)(done, links.len());
            ((*link).clone(), outcome)
        };
        (1..).zip(&links).map(fetch).collect()
    }

    fn place_of(&self, link: &str, file_type: FileType) -> PathBuf {
        self.folder.join(format!("{}.{file_type}", hex::encode(&Sha256::digest(link)[..10])))
    }

    fn earlier_copy(&self, link: &str) -> Option<PathBuf> {
        FileType::VARIANTS.iter().map(|&it| self.place_of(link, it)).find(|path| path.is_file())
    }

    /// `failures` counts the files in a row that got no answer.
    fn fetch(&self, agent: &Agent, link: &str, failures: &mut u32) -> Result<PathBuf, String> {
        let mut tries = 1;
        let outcome = loop {
            let (why, pause) = match self.fetch_once(agent, link) {
                Ok(copy) => break Ok(copy),
                Err(Failure::Lasting(why)) => break Err(why),
                Err(Failure::Passing(why, asked)) => {
                    (why, asked.unwrap_or(self.patience / 30 * (1 << tries)))
                }
            };
            if pause > LONGEST_PAUSE {
                *failures = FAILURES_IN_A_ROW;
                return Err(format!(
                    "{why}, and asks for a pause of {} seconds. Import again after that",
                    pause.as_secs()
                ));
            } else if tries == TRIES {
                *failures += 1;
                return Err(format!("{why}. Import again to go on"));
            }
            std::thread::sleep(pause);
            tries += 1;
        };
        *failures = 0;
        outcome
    }

    fn fetch_once(&self, agent: &Agent, link: &str) -> Result<PathBuf, Failure> {
        let mut response =
            agent.get(link.replace(' ', "%20")).call().map_err(|error| match error {
                ureq::Error::BadUri(_) | ureq::Error::Http(_) | ureq::Error::TooManyRedirects => {
                    Failure::Lasting(error.to_string())
                }
                other => Failure::Passing(other.to_string(), None),
            })?;
        let (status, answer) =
            (response.status(), format!("its server answers {}", response.status()));
        if status.is_server_error() || [408, 429].contains(&status.as_u16()) {
            return Err(Failure::Passing(answer, pause_asked_for(&response)));
        } else if status != 200 {
            return Err(Failure::Lasting(answer));
        }
        let no_file = || {
            Failure::Lasting(
                "it leads to no picture or sound of a type that guessd takes".to_owned(),
            )
        };
        let copy = self.place_of(link, type_of(&response, link).ok_or_else(no_file)?);
        let limit = size_limit(&copy.to_string_lossy());
        let bytes =
            response.body_mut().with_config().limit(limit + 1).read_to_vec().map_err(|error| {
                match error {
                    ureq::Error::BodyExceedsLimit(_) => Failure::Lasting(format!(
                        "it is over the limit of {} MiB",
                        limit / MEBIBYTE
                    )),
                    other => Failure::Passing(other.to_string(), None),
                }
            })?;
        // A copy has its name only once it is whole.
        let unfinished = copy.with_extension("part");
        let saved = std::fs::create_dir_all(&self.folder)
            .and_then(|()| std::fs::write(&unfinished, bytes))
            .and_then(|()| std::fs::rename(&unfinished, &copy));
        saved
            .map(|()| copy)
            .map_err(|error| Failure::Lasting(format!("it cannot be saved: {error}")))
    }
}

/// `Retry-After` is a number of seconds, or a date.
fn pause_asked_for(response: &Response<Body>) -> Option<Duration> {
    let text = response.headers().get("retry-after")?.to_str().ok()?;
    text.parse().ok().map(Duration::from_secs).or_else(|| {
        let then = jiff::fmt::rfc2822::parse(text).ok()?.timestamp();
        Some(then.duration_since(Timestamp::now()).try_into().unwrap_or_default())
    })
}

/// The type that the server states, or else the type of the link's ending. HTML has none, whatever
/// its link ends in.
fn type_of(response: &Response<Body>, link: &str) -> Option<FileType> {
    let stated = response.body().mime_type().unwrap_or_default();
    let by_server = FileType::VARIANTS.iter().copied().find(|it| it.media_type() == stated);
    let by_subtype = || stated.rsplit(['/', '-']).next()?.parse().ok();
    let by_link =
        || FileType::of_path(link.split(['?', '#']).next()?).filter(|_| stated != "text/html");
    by_server.or_else(by_subtype).or_else(by_link)
}
