//! How commands call a running server.

use std::net::{Ipv4Addr, Ipv6Addr, SocketAddr};
use std::time::Duration;

use clap::Args;
use ureq::Body;
use ureq::http::{Method, Request, Response};

use super::flags::{Listen, StoreFlag};
use super::output::Failure;
use super::store::StoreLocation;
use crate::http_client;

/// Which server a command calls as its operator.
#[derive(Args)]
pub struct ServerFlags {
    /// The server, such as https://play.example [default: the one on this machine]
    #[arg(long, value_name = "URL", value_parser = parse_url)]
    url: Option<String>,
    #[command(flatten)]
    listen: Listen,
    #[command(flatten)]
    store: StoreFlag,
}

impl ServerFlags {
    /// The server's URL, and the operator key, which `what` needs.
    pub fn resolve(self, what: &str) -> Result<(String, String), Failure> {
        let server = self.url.map_or_else(|| self.listen.address().map(local_url), Ok)?;
        let store = StoreLocation::parse(&self.store.location)?;
        let operator_key = store.operator_key()?.ok_or_else(|| {
            let advice = "give --store the server's folder, or set GUESSD_OPERATOR_KEY to the key that the server was started with";
            format!("{what} needs the operator key, and {} has none; {advice}", store.name())
        })?;
        Ok((server, operator_key))
    }
}

fn parse_url(text: &str) -> Result<String, String> {
    let has_host = |rest: &str| !rest.is_empty() && !rest.contains(['?', '#', '@']);
    match text.trim_end_matches('/').split_once("://") {
        Some((scheme @ ("http" | "https"), rest)) if has_host(rest) => {
            Ok(format!("{scheme}://{rest}"))
        }
        _ => {
            Err("use the server's URL, such as http://localhost:8080 or https://play.example"
                .into())
        }
    }
}

/// The URL of a server on this machine.
pub fn local_url(mut address: SocketAddr) -> String {
    if address.ip().is_unspecified() {
        address.set_ip(match address.is_ipv4() {
            true => Ipv4Addr::LOCALHOST.into(),
            false => Ipv6Addr::LOCALHOST.into(),
        });
    }
    format!("http://{address}")
}

/// Any status is an answer. `patience` is how long the server may stay silent.
pub fn call(
    method: Method,
    server: &str,
    path: &str,
    bearer: Option<&str>,
    patience: Duration,
) -> Result<Response<Body>, Failure> {
    let config = http_client::config(patience).max_redirects(0);
    let config = match server.starts_with("https:") {
        true => config.tls_config(http_client::trusting_the_system()),
        // A proxy that a variable names would see the key.
        false => config.proxy(None),
    };
    let mut request = Request::builder().method(method).uri(format!("{server}{path}"));
    if let Some(bearer) = bearer {
        if !bearer.bytes().all(|byte| byte.is_ascii_graphic() || byte == b' ') {
            let advice = "give the server one such as the output of: openssl rand -hex 32";
            return Err(format!("only an operator key in plain ASCII can be sent; {advice}").into());
        }
        request = request.header("authorization", format!("Bearer {bearer}"));
    }
    config
        .build()
        .new_agent()
        .run(request.body(())?)
        .map_err(|error| format!("no server answers at {server}: {error}").into())
}

/// The status, with a problem document's `detail` or with where a redirect leads.
pub fn describe_refusal(mut response: Response<Body>) -> String {
    let body = response.body_mut().read_to_vec().unwrap_or_default();
    let problem: serde_json::Value = serde_json::from_slice(&body).unwrap_or_default();
    let location = response.headers().get("location").and_then(|it| it.to_str().ok());
    match (problem["detail"].as_str(), location) {
        (Some(detail), _) => {
            format!("{}: {}", response.status(), detail.replace(char::is_control, " "))
        }
        (None, Some(location)) => format!("{}, to {location}", response.status()),
        (None, None) => response.status().to_string(),
    }
}
