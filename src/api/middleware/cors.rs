//! Which sites' scripts may read the API's answers. A plain request from any site still takes effect.

use std::str::FromStr;

use actix_cors::Cors;
use actix_web::http::Uri;

use crate::text::quoted;

const EXPOSED: [&str; 6] = ["allow", "date", "etag", "location", "retry-after", "x-request-id"];
const PREFLIGHT_CACHE_SECONDS: usize = 24 * 60 * 60;

#[derive(Clone, Debug, Default)]
pub enum CorsOrigins {
    #[default]
    Any,
    Listed(Vec<String>),
}

impl FromStr for CorsOrigins {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        match text.trim() {
            "*" => Ok(Self::Any),
            "none" => Ok(Self::Listed(Vec::new())),
            list => list.split(',').map(parse_origin).collect::<Result<_, _>>().map(Self::Listed),
        }
    }
}

/// In the spelling that a browser sends.
fn parse_origin(text: &str) -> Result<String, String> {
    let origin = text.trim().trim_end_matches('/').to_ascii_lowercase();
    let parts = origin
        .parse::<Uri>()
        .ok()
        .and_then(|uri| Some((uri.scheme()?.clone(), uri.authority()?.clone())));
    match parts {
        Some((scheme, authority))
            if origin == format!("{scheme}://{authority}") && !origin.contains(['*', '@']) =>
        {
            Ok(match (scheme.as_str(), authority.port_u16()) {
                ("http", Some(80)) | ("https", Some(443)) => {
                    format!("{scheme}://{}", authority.host())
                }
                _ => origin,
            })
        }
        _ => Err(format!(
            "{} is not an origin; use *, none, or a list such as https://example.com",
            quoted(text)
        )),
    }
}

impl CorsOrigins {
    pub fn middleware(&self) -> Cors {
        let cors = Cors::default()
            .allow_any_method()
            .allow_any_header()
            .expose_headers(EXPOSED)
            .max_age(PREFLIGHT_CACHE_SECONDS);
        match self {
            Self::Any => cors.allow_any_origin().send_wildcard(),
            Self::Listed(origins) => {
                origins.iter().fold(cors, |cors, origin| cors.allowed_origin(origin))
            }
        }
    }
}
