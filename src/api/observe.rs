//! One log line for each request. It names the route's pattern and never its path, which may hold
//! a game's id or a challenge's code.

use std::time::Instant;

use actix_web::body::{BoxBody, MessageBody};
use actix_web::dev::{ServiceRequest, ServiceResponse};
use actix_web::middleware::Next;

use super::problem;
use super::unread::HeldBody;
use crate::refusal::{Code, Refusal};

pub async fn observe(
    mut request: ServiceRequest,
    next: Next<impl MessageBody + 'static>,
) -> actix_web::Result<ServiceResponse<BoxBody>> {
    let started = Instant::now();
    let held = HeldBody::if_chunked(&mut request);
    let response = restate_cors_refusal(next.call(request).await?.map_into_boxed_body());
    tracing::info!(
        method = response.request().method().as_str(),
        route = response.request().match_pattern().as_deref().unwrap_or("unmatched"),
        status = response.status().as_u16(),
        code = response.response().extensions().get::<Code>().map(<&str>::from),
        micros = started.elapsed().as_micros() as u64,
        "request"
    );
    Ok(match held {
        Some(held) => held.until_sent(response),
        None => response,
    })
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
        format!("{error}. The server's --cors-origins lists the sites that may call it."),
    );
    let restated = problem::respond(response.request(), &refusal);
    response.into_response(restated)
}
