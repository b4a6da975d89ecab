//! The rooms that are watched on this replica, each with its latest state as watchers get it.

use std::collections::HashMap;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use bytes::Bytes;
use tokio::sync::{Notify, watch};

use crate::store::Id;

#[derive(Default)]
pub struct Feeds(Mutex<OpenFeeds>);

#[derive(Default)]
struct OpenFeeds {
    by_room: HashMap<Id, Feed>,
    is_closed: bool,
}

struct Feed {
    /// Holds only the latest frame, so a slow watcher skips some and keeps nobody waiting.
    frames: watch::Sender<Frame>,
    alarm: Arc<Notify>,
}

#[derive(Clone)]
pub struct Frame {
    pub version: u64,
    pub bytes: Bytes,
}

pub struct Joined {
    pub frames: watch::Receiver<Frame>,
    /// Given to a feed's first watcher, who must start the task that follows the room. It rings when
    /// the room may have changed.
    pub alarm: Option<Arc<Notify>>,
}

impl Feed {
    fn offer(&self, frame: Frame) {
        if frame.version > self.frames.borrow().version {
            self.frames.send_replace(frame);
        }
    }
}

impl Feeds {
    fn lock(&self) -> MutexGuard<'_, OpenFeeds> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// The watcher begins at `frame`, or at a later one.
    pub fn join(&self, room: Id, frame: Frame) -> Joined {
        let mut state = self.lock();
        if let Some(feed) = state.by_room.get(&room) {
            feed.offer(frame);
            return Joined { frames: feed.frames.subscribe(), alarm: None };
        }
        let (sender, frames) = watch::channel(frame);
        let alarm = (!state.is_closed).then(Arc::<Notify>::default);
        state.by_room.extend(alarm.clone().map(|alarm| (room, Feed { frames: sender, alarm })));
        Joined { frames, alarm }
    }

    pub fn offer(&self, room: Id, frame: Frame) {
        self.lock().by_room.get(&room).into_iter().for_each(|feed| feed.offer(frame.clone()));
    }

    /// Rings the alarm of `room`, or with `None` of every room.
    pub fn ring(&self, room: Option<Id>) {
        let feeds = &self.lock().by_room;
        match room {
            Some(room) => feeds.get(&room).into_iter().for_each(|feed| feed.alarm.notify_one()),
            None => feeds.values().for_each(|feed| feed.alarm.notify_one()),
        }
    }

    /// The version that the room's watchers have. With no watcher left, it closes the feed and gives
    /// `None`.
    pub fn close_unless_watched(&self, room: Id) -> Option<u64> {
        let feeds = &mut self.lock().by_room;
        let watched = feeds.get(&room).filter(|feed| !feed.frames.is_closed());
        let version = watched.map(|feed| feed.frames.borrow().version);
        if version.is_none() {
            feeds.remove(&room);
        }
        version
    }

    /// Ends its streams.
    pub fn close(&self, room: Id) {
        self.lock().by_room.remove(&room);
    }

    /// Later streams end after their first event.
    pub fn close_all(&self) {
        *self.lock() = OpenFeeds { is_closed: true, ..OpenFeeds::default() };
    }
}
