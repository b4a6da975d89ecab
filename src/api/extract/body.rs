//! Request bodies: JSON whatever the Content-Type, bounded in size and time, and strict.

use std::time::Duration;

use actix_web::dev::Payload;
use actix_web::{FromRequest, HttpRequest};
use futures_util::future::LocalBoxFuture;
use serde::Deserialize;
use serde::de::DeserializeOwned;

use super::bytes::read_bytes;
use super::fields;
use crate::api::middleware::admit::tab_of;
use crate::api::settings::HttpSettings;
use crate::bill;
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
        let settings = HttpSettings::of(request);
        let patience = settings.map_or(Duration::ZERO, |settings| settings.body_timeout);
        let bytes = read_bytes(request, payload.take(), MAX_BYTES, patience);
        let tab = tab_of(request);
        Box::pin(async move {
            let bytes = bytes.await?;
            if let Some(tab) = tab {
                tab.wait_for_turn().await?;
            }
            bill::work(bytes.len());
            parse(&bytes).map(Self)
        })
    }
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
