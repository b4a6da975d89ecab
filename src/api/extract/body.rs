//! Request bodies: JSON whatever the Content-Type, bounded in size and time, and strict.

use std::time::Duration;

use actix_web::dev::Payload;
use actix_web::http::header::CONTENT_LENGTH;
use actix_web::{FromRequest, HttpRequest};
use futures_util::StreamExt;
use futures_util::future::LocalBoxFuture;
use serde::Deserialize;
use serde::de::DeserializeOwned;
use tokio::time::timeout;

use super::fields;
use crate::api::settings::HttpSettings;
use crate::refusal::{Code, Refusal};

const MAX_BYTES: usize = 16 * 1024;

pub struct Body<T>(pub T);

/// The body of a route that takes none.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct NoFields {}

impl<T: DeserializeOwned + 'static> FromRequest for Body<T> {
    type Error = Refusal;
    type Future = LocalBoxFuture<'static, Result<Self, Refusal>>;

    fn from_request(request: &HttpRequest, payload: &mut Payload) -> Self::Future {
        let payload = payload.take();
        let patience = request
            .app_data::<HttpSettings>()
            .map_or(Duration::ZERO, |settings| settings.body_timeout);
        let declared = request
            .headers()
            .get(CONTENT_LENGTH)
            .and_then(|length| length.to_str().ok()?.parse().ok());
        Box::pin(async move {
            let too_slow = |_| {
                let detail = format!(
                    "The body did not arrive within {patience:?}. Send it whole, as long as it is said to be."
                );
                Refusal::new(Code::RequestTimeout, detail)
            };
            let bytes = timeout(patience, read(payload, declared)).await.map_err(too_slow)??;
            parse(&bytes).map(Self)
        })
    }
}

async fn read(mut payload: Payload, declared: Option<usize>) -> Result<Vec<u8>, Refusal> {
    let too_large =
        || Refusal::new(Code::BodyTooLarge, format!("A body may have at most {MAX_BYTES} bytes."));
    if declared.is_some_and(|length| length > MAX_BYTES) {
        return Err(too_large());
    }
    let mut bytes = Vec::new();
    while let Some(chunk) = payload.next().await {
        let chunk = chunk.map_err(|error| {
            Refusal::new(Code::MalformedJson, format!("The body could not be read: {error}."))
        })?;
        if bytes.len() + chunk.len() > MAX_BYTES {
            return Err(too_large());
        }
        bytes.extend_from_slice(&chunk);
    }
    Ok(bytes)
}

fn parse<T: DeserializeOwned>(bytes: &[u8]) -> Result<T, Refusal> {
    let json = match bytes.strip_prefix("\u{feff}".as_bytes()).unwrap_or(bytes) {
        blank if blank.trim_ascii().is_empty() => b"{}",
        json => json,
    };
    let document = serde_json::from_slice(json).map_err(|error| {
        let detail = format!(
            "The body is not JSON: {error}. Send an object, with keys and text in double quotes."
        );
        Refusal::new(Code::MalformedJson, detail)
    })?;
    fields::read(&document)
}
