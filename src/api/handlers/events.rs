//! `/v1/rooms/{code}/events`

use std::convert::Infallible;

use actix_web::http::Method;
use actix_web::http::header::CACHE_CONTROL;
use actix_web::web::{Bytes, Path};
use actix_web::{HttpRequest, HttpResponse};
use futures_util::stream::unfold;
use tokio::time::{Instant, Interval, MissedTickBehavior, interval_at};

use crate::api::extract::{App, RoomPath};
use crate::api::middleware::connections::{self, Admitted};
use crate::api::reply::{Reply, fit_stream_to};
use crate::api::settings::{HttpSettings, WRITE_BUFFER_BYTES};
use crate::api::views::Room;
use crate::bill;
use crate::play::Watch;
use crate::refusal::Refusal;
use crate::room::RoomView;

struct EventStream {
    watch: Watch,
    heartbeat: Interval,
    unsent: Bytes,
    _slot: Option<Admitted>,
}

impl EventStream {
    /// All watchers share an event's bytes, and Actix copies only a piece at a time for each.
    async fn next_piece(&mut self) -> Option<Bytes> {
        if self.unsent.is_empty() {
            self.unsent = tokio::select! {
                event = self.watch.next() => event?,
                _ = self.heartbeat.tick() => Bytes::from_static(b":\n\n"),
            };
        }
        bill::holding(self.unsent.len());
        Some(self.unsent.split_to(self.unsent.len().min(WRITE_BUFFER_BYTES)))
    }
}

/// Compact JSON has no line break, so it is one `data` line.
fn event(view: &RoomView) -> Result<Bytes, Refusal> {
    let json = serde_json::to_string(&Room::new(view)).map_err(Refusal::internal)?;
    bill::work(json.len());
    Ok(format!("event: room\ndata: {json}\n\n").into())
}

/// Watch a room
///
/// Server-sent events, with no credential. Each `room` event has the whole Room as its data: at once,
/// and after each change. Changes in quick succession may come as one. A comment comes every 15
/// seconds. The stream ends when the room expires or the server stops; open it again to go on.
#[utoipa::path(get, path = "/v1/rooms/{code}/events", tag = "rooms", params(RoomPath),
    responses((status = 200, description = "The stream.", body = String, content_type = "text/event-stream")))]
pub async fn watch_room(app: App, request: HttpRequest, path: Path<RoomPath>) -> Reply {
    let slot = connections::admit_stream(&app, &request)?;
    let watch = app.watching.open(&path.code, event).await?;
    let mut response = HttpResponse::Ok();
    response
        .content_type("text/event-stream")
        .insert_header((CACHE_CONTROL, "no-store, no-transform"))
        // nginx would else hold events back until it has a buffer full.
        .insert_header(("x-accel-buffering", "no"))
        // A stop would else wait for the connection that a stream has left idle.
        .force_close();
    if request.method() == Method::HEAD {
        return Ok(response.finish());
    }
    let every = HttpSettings::of(&request)?.heartbeat;
    let mut heartbeat = interval_at(Instant::now() + every, every);
    heartbeat.set_missed_tick_behavior(MissedTickBehavior::Delay);
    let events = EventStream { watch, heartbeat, unsent: Bytes::new(), _slot: slot };
    let mut response = response.streaming(unfold(events, async |mut events| {
        events.next_piece().await.map(|piece| (Ok::<_, Infallible>(piece), events))
    }));
    fit_stream_to(request.version(), &mut response);
    Ok(response)
}
