//! Request bodies: JSON whatever the Content-Type, bounded in size and time, and strict.

use std::fmt;
use std::marker::PhantomData;
use std::pin::pin;
use std::time::Duration;

use actix_web::dev::Payload;
use actix_web::http::header::CONTENT_LENGTH;
use actix_web::{FromRequest, HttpRequest};
use futures_util::StreamExt;
use futures_util::future::{LocalBoxFuture, poll_immediate};
use serde::de::value::MapAccessDeserializer;
use serde::de::{self, DeserializeOwned};
use serde::{Deserialize, Deserializer};
use serde_path_to_error::Segment;

use super::HttpSettings;
use crate::refusal::{Code, Refusal};
use crate::rules::RuleChanges;
use crate::text::{either, near_names, quoted};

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
            let mut reading = pin!(read(payload, declared));
            let too_slow = |_| {
                let detail = format!(
                    "The body did not arrive within {patience:?}. Send it whole, as long as it is said to be."
                );
                Refusal::new(Code::RequestTimeout, detail)
            };
            // Most bodies come with their head, and need no timer.
            let bytes = match poll_immediate(&mut reading).await {
                Some(bytes) => bytes?,
                None => {
                    Box::pin(tokio::time::timeout(patience, reading)).await.map_err(too_slow)??
                }
            };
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
    if let Ok(Object(value)) = serde_json::from_slice(json) {
        return Ok(value);
    }
    // Only a refused body pays for finding out why. Broken syntax outranks a wrong field before it.
    serde_json::from_slice::<serde_json::Value>(json).map_err(|error| {
        let detail = format!(
            "The body is not JSON: {error}. Send an object, with keys and text in double quotes."
        );
        Refusal::new(Code::MalformedJson, detail)
    })?;
    let tracked = serde_path_to_error::deserialize(&mut serde_json::Deserializer::from_slice(json));
    tracked.map(|Object(value)| value).map_err(|error| explain(&error))
}

/// Serde gives a field's name, and the names that it knows, only inside its message.
fn explain(error: &serde_path_to_error::Error<serde_json::Error>) -> Refusal {
    let path: Vec<String> = (error.path().iter())
        .filter_map(|segment| match segment {
            Segment::Seq { index } => Some(index.to_string()),
            Segment::Map { key } => Some(key.clone()),
            Segment::Enum { .. } | Segment::Unknown => None,
        })
        .collect();
    let pointer: String = path
        .iter()
        .map(|step| format!("/{}", step.replace('~', "~0").replace('/', "~1")))
        .collect();
    let message = error.inner().to_string();
    let message = message.rsplit_once(" at line ").map_or(&*message, |(message, _)| message);
    let invalid = |detail: String| Refusal::new(Code::InvalidRequest, detail);
    let named = |prefix: &str| message.strip_prefix(prefix).map(|name| name.trim_matches('`'));

    if let Some(name) = named("missing field ") {
        invalid(format!("`{name}` is missing. Send it in a JSON object."))
            .at(format!("{pointer}/{name}"))
    } else if let Some(name) = named("duplicate field ") {
        invalid(format!("`{name}` is given twice. Give it once.")).at(format!("{pointer}/{name}"))
    } else if let Some(name) = path.last()
        && let Some(rest) = message.strip_prefix(&format!("unknown field `{name}`"))
    {
        let known: Vec<&str> = rest.split('`').skip(1).step_by(2).collect();
        let is_a_rule =
            || serde_json::from_value::<RuleChanges>(serde_json::json!({ name: null })).is_ok();
        let advice = match known[..] {
            [] => "This route takes none".to_owned(),
            _ if known.contains(&"rules") && is_a_rule() => "It goes inside `rules`".to_owned(),
            _ => format!("Use {}", either(&known)),
        };
        invalid(format!("There is no field {}. {advice}.", quoted(name)))
            .at(pointer)
            .suggesting(near_names(name, known))
    } else {
        let subject =
            if pointer.is_empty() { "The body".to_owned() } else { format!("`{pointer}`") };
        let detail = match message.rsplit_once(", expected ") {
            Some((_, expected)) => {
                format!("{subject} must be {}.", expected.replace("a sequence", "an array"))
            }
            None => format!("{subject} {message}."),
        };
        invalid(detail).at(pointer)
    }
}

/// A struct that only a JSON object can give. Serde by itself would take an array of its fields.
#[derive(Default)]
pub struct Object<T>(pub T);

impl<'de, T: Deserialize<'de>> Deserialize<'de> for Object<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        struct Visitor<T>(PhantomData<T>);
        impl<'de, T: Deserialize<'de>> de::Visitor<'de> for Visitor<T> {
            type Value = T;

            fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
                f.write_str("a JSON object")
            }

            fn visit_map<A: de::MapAccess<'de>>(self, map: A) -> Result<T, A::Error> {
                T::deserialize(MapAccessDeserializer::new(map))
            }
        }
        deserializer.deserialize_map(Visitor(PhantomData)).map(Self)
    }
}
