//! Probes for whatever runs the server.

use actix_web::http::header::CACHE_CONTROL;
use serde::Serialize;
use utoipa::ToSchema;

use crate::api::extract::App;
use crate::api::reply::{self, Reply};
use crate::play::Identity;

/// A probe's answer.
#[derive(Serialize, ToSchema)]
struct Health {
    /// Always `ok`. A failure is a problem document.
    #[schema(examples("ok"))]
    status: &'static str,
}

/// Check that the server is alive
///
/// It does not touch the store.
#[utoipa::path(get, path = "/healthz", tag = "operating",
    responses((status = 200, description = "The process answers.", body = Health)))]
pub async fn check_alive() -> Reply {
    reply::fresh(&Health { status: "ok" })
}

/// Check that the server can serve games
///
/// It fails while the store does not answer.
#[utoipa::path(get, path = "/readyz", tag = "operating",
    responses((status = 200, description = "The server and its store answer.", body = Health)))]
pub async fn check_ready(app: App) -> Reply {
    app.upkeep.check_ready().await?;
    reply::fresh(&Health { status: "ok" })
}

/// Get metrics
///
/// For the operator only. It is for Prometheus: requests by route and status, games by pack, and the
/// store's size, latency and errors. `--metrics-listen` serves it with no key, on a port of its own.
#[utoipa::path(get, path = "/metrics", tag = "operating",
    responses((status = 200, description = "The OpenMetrics text format.", body = String, content_type = "application/openmetrics-text")))]
pub async fn get_metrics(app: App, identity: Identity) -> Reply {
    identity.require_operator("Reading metrics")?;
    get_metrics_with_no_key(app).await
}

pub async fn get_metrics_with_no_key(app: App) -> Reply {
    Ok(actix_web::HttpResponse::Ok()
        .content_type("application/openmetrics-text; version=1.0.0; charset=utf-8")
        .insert_header((CACHE_CONTROL, "no-store"))
        .body(app.upkeep.metrics_text().await?))
}
