//! Reads a request's body, with limits on its size and on how long it takes to arrive.

use std::time::Duration;

use actix_web::HttpRequest;
use actix_web::dev::Payload;
use actix_web::http::header::CONTENT_LENGTH;
use futures_util::StreamExt;
use tokio::time::timeout;

use crate::refusal::{Code, Facts, Refusal};
use crate::text::PlainNumber;

/// Reads nothing until it is awaited.
pub fn read_bytes(
    request: &HttpRequest,
    payload: Payload,
    most: usize,
    patience: Duration,
) -> impl Future<Output = Result<Vec<u8>, Refusal>> + use<> {
    let declared =
        request.headers().get(CONTENT_LENGTH).and_then(|it| it.to_str().ok()?.parse().ok());
    let too_slow = move |_| {
        let advice = "Send it whole, as long as it is said to be.";
        Refusal::of(
            Facts::RequestTimeout { seconds: PlainNumber(patience.as_secs_f64()) },
            format!("The body did not arrive within {patience:?}. {advice}"),
        )
    };
    async move {
        // Actix starts a handler before it hands over the body that came with the head. After one
        // turn a small body is there, and no timer need be set.
        tokio::task::yield_now().await;
        timeout(patience, read(payload, declared, most)).await.map_err(too_slow)?
    }
}

async fn read(
    mut payload: Payload,
    declared: Option<usize>,
    most: usize,
) -> Result<Vec<u8>, Refusal> {
    let too_large = || {
        let detail = format!("A body may have at most {most} bytes.");
        Refusal::of(Facts::BodyTooLarge { max_bytes: most }, detail)
    };
    if declared.is_some_and(|length| length > most) {
        return Err(too_large());
    }
    let mut bytes = Vec::with_capacity(declared.unwrap_or(0));
    while let Some(chunk) = payload.next().await {
        let chunk = chunk.map_err(|error| {
            Refusal::new(Code::MalformedJson, format!("The body could not be read: {error}."))
        })?;
        if bytes.len() + chunk.len() > most {
            return Err(too_large());
        }
        bytes.extend_from_slice(&chunk);
    }
    Ok(bytes)
}
