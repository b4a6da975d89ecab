//! A request id, a log line and metrics for each request. They name the route's pattern and never
//! its path, which may hold a game's id or a challenge's code.

use std::sync::Arc;
use std::time::Instant;

use actix_web::body::{BoxBody, MessageBody};
use actix_web::dev::{ServiceRequest, ServiceResponse};
use actix_web::http::Method;
use actix_web::http::header::{HeaderName, HeaderValue};
use actix_web::middleware::Next;

use super::unread::RetainedBody;
use crate::api::{problem, routes};
use crate::metrics::{Metrics, RequestLabels};
use crate::refusal::{Code, Refusal};

const REQUEST_ID: HeaderName = HeaderName::from_static("x-request-id");

pub async fn observe(
    metrics: Arc<Metrics>,
    mut request: ServiceRequest,
    next: Next<impl MessageBody + 'static>,
) -> actix_web::Result<ServiceResponse<BoxBody>> {
    let (started, retained) = (Instant::now(), RetainedBody::if_chunked(&mut request));
    let mut response = restate_cors_refusal(next.call(request).await?.map_into_boxed_body());
    let elapsed = started.elapsed();

    let pattern = response.request().match_name();
    let labels = RequestLabels {
        method: method_name(response.request().method()),
        route: routes::patterns().find(|known| Some(*known) == pattern).unwrap_or("other"),
        status: response.status().as_u16(),
    };
    metrics.requests.get_or_create(&labels).inc();
    metrics.request_seconds.get_or_create(&labels).observe(elapsed.as_secs_f64());

    let request_id = hex::const_encode::<8, false>(&rand::random());
    let request_id = request_id.as_str();
    let refusal = response.response_mut().extensions_mut().remove::<Refusal>();
    let (RequestLabels { method, route, status }, micros) = (labels, elapsed.as_micros() as u64);
    let code = refusal.as_ref().map(|refusal| <&str>::from(refusal.code));
    if let Some(cause) = refusal.as_ref().and_then(|refusal| refusal.cause.as_deref()) {
        tracing::error!(request_id, method, route, status, code, micros, cause, "request failed");
    } else {
        tracing::info!(request_id, method, route, status, code, micros, "request");
    }
    response.headers_mut().insert(REQUEST_ID, HeaderValue::try_from(request_id)?);
    Ok(match retained {
        Some(retained) => retained.until_sent(response),
        None => response,
    })
}

/// A client can invent methods, and each would be a new series of metrics.
fn method_name(method: &Method) -> &'static str {
    ["GET", "POST", "OPTIONS", "HEAD", "PUT", "PATCH", "DELETE"]
        .into_iter()
        .find(|name| method == name)
        .unwrap_or("other")
}

/// actix-cors refuses a preflight in plain text, and every error of ours is a problem document.
fn restate_cors_refusal(response: ServiceResponse) -> ServiceResponse {
    let Some(error) =
        response.response().error().and_then(|error| error.as_error::<actix_cors::CorsError>())
    else {
        return response;
    };
    let refusal = Refusal::new(
        Code::Forbidden,
        format!("{error}. The server's --cors-origins lists the sites that may read its answers."),
    );
    let restated = problem::respond(response.request(), &refusal);
    response.into_response(restated)
}
