//! Streams of a room's states. One task on each replica follows a room for all its watchers there.

use std::sync::Arc;
use std::time::Duration;

use bytes::Bytes;
use prometheus_client::metrics::gauge::Gauge;
use tokio::sync::{Notify, watch};
use tokio::time::timeout;

use crate::clock::Clock;
use crate::format::ids;
use crate::play::games::Referee;
use crate::play::rooms::{Feeds, Frame, Joined};
use crate::refusal::{Code, Result};
use crate::room::RoomView;

/// An announcement may be lost, as when its replica dies just after a write.
const READ_EVERY: Duration = Duration::from_secs(5);
const RETRY_AFTER: Duration = Duration::from_secs(1);

/// Makes the bytes that every watcher gets.
pub type Render = fn(&RoomView) -> Result<Bytes>;

#[derive(Clone)]
pub struct Watching {
    pub(in crate::play) referee: Referee,
    pub(in crate::play) feeds: Arc<Feeds>,
    pub(in crate::play) clock: Arc<dyn Clock>,
    pub(in crate::play) open_streams: Gauge,
}

/// One watcher's stream.
pub struct Watch {
    frames: watch::Receiver<Frame>,
    open_streams: Gauge,
}

impl Watch {
    /// The room at once, and then after each change. `None` once it has expired, or the server stops.
    pub async fn next(&mut self) -> Option<Bytes> {
        self.frames.changed().await.ok()?;
        Some(self.frames.borrow_and_update().bytes.clone())
    }
}

impl Drop for Watch {
    fn drop(&mut self) {
        self.open_streams.dec();
    }
}

fn frame(view: &RoomView, render: Render) -> Result<Frame> {
    Ok(Frame { version: view.room.version, bytes: render(view)? })
}

impl Watching {
    /// It reads the room afresh, so that whoever comes from another replica never sees an older one.
    pub async fn open(&self, code: &str, render: Render) -> Result<Watch> {
        let view = self.referee.room(code).await?;
        let Joined { mut frames, alarm } =
            self.feeds.join(ids::room(&view.room.code), frame(&view, render)?);
        if let Some(alarm) = alarm {
            tokio::task::spawn_local(self.clone().follow(view.room.code, alarm, render));
        }
        frames.mark_changed();
        self.open_streams.inc();
        Ok(Watch { frames, open_streams: self.open_streams.clone() })
    }

    pub fn end_all_streams(&self) {
        self.feeds.close_all();
    }

    /// Reading a room ends its round once that is due, so this is also the round's timer.
    async fn follow(self, code: String, alarm: Arc<Notify>, render: Render) {
        let id = ids::room(&code);
        while let Some(shown) = self.feeds.close_unless_watched(id) {
            let refresh = async {
                let view = self.referee.room(&code).await?;
                if view.room.version > shown {
                    self.feeds.offer(id, frame(&view, render)?);
                }
                Result::Ok(view.room.round_in_play().map(|round| round.ends_at - self.clock.now()))
            };
            let wait = match Box::pin(refresh).await {
                Ok(time_left) => time_left.map_or(READ_EVERY, |left| left.min(READ_EVERY)),
                Err(refusal)
                    if refusal.code == Code::StoreUnavailable || refusal.code == Code::Busy =>
                {
                    RETRY_AFTER
                }
                Err(_) => return self.feeds.close(id),
            };
            _ = timeout(wait, alarm.notified()).await;
        }
    }
}
