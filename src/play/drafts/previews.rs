//! The players' page as the console shows it in a frame, with the site's draft in place of the site.
//! A frame can send no credential, so its address holds a ticket, which lasts a day or two.

use std::sync::Arc;

use subtle::ConstantTimeEq;
use tokio::sync::Mutex;

use super::stored::{StoredDrafts, Subject};
use crate::clock::{Clock, DAY};
use crate::play::site::Sites;
use crate::refusal::Result;
use crate::secret::ServerKey;
use crate::site::Site;

pub struct Previews {
    pub(in crate::play) stored: StoredDrafts,
    pub(in crate::play) sites: Arc<Sites>,
    pub(in crate::play) key: Arc<ServerKey>,
    pub(in crate::play) clock: Arc<dyn Clock>,
    pub(in crate::play) latest: Mutex<LatestPreview>,
}

#[derive(Default)]
pub struct LatestPreview {
    /// The draft's version when it was last read.
    version: String,
    /// From the latest version that had no faults.
    site: Option<Arc<Site>>,
}

impl Previews {
    fn ticket_of(&self, days_ago: i64) -> String {
        let day = self.clock.now().0 / DAY.as_millis() as i64 - days_ago;
        self.key.derive_id(&[b"preview", &day.to_be_bytes()]).simple().to_string()
    }

    /// For the operator only.
    pub fn ticket(&self) -> String {
        self.ticket_of(0)
    }

    pub fn is_ticket(&self, text: &str) -> bool {
        (0..=1).any(|days_ago| self.ticket_of(days_ago).as_bytes().ct_eq(text.as_bytes()).into())
    }

    /// The site as its draft has it. While the draft has faults, this is the last version that had
    /// none, or else the live site.
    pub async fn site(&self) -> Result<Arc<Site>> {
        let draft = self.stored.load(Subject::SITE).await?;
        let mut latest = self.latest.lock().await;
        if !draft.has_changes() || self.sites.require_no_folder().await.is_err() {
            *latest = LatestPreview::default();
        } else if latest.version != draft.version() {
            let read = self.stored.read_site(&draft).await?.ok();
            let site = read.map(|it| Arc::new(it.site)).or(latest.site.take());
            *latest = LatestPreview { version: draft.version(), site };
        }
        Ok(latest.site.clone().unwrap_or_else(|| self.sites.current()))
    }
}
