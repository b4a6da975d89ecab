//! `guessd console`, and the same link at a server's start.

use std::io::{IsTerminal, stderr};
use std::net::SocketAddr;
use std::time::Duration;

use ureq::http::Method;

use super::http::{self, ServerFlags};
use super::output::{Failure, print};
use crate::play::{Identity, Play};

const PATIENCE: Duration = Duration::from_secs(10);

/// A browser sends no fragment, so no log on the way has the code.
fn link(server: &str, code: &str) -> String {
    format!("{server}/console#code={code}")
}

pub fn run(flags: ServerFlags) -> Result<(), Failure> {
    let (server, operator_key) = flags.resolve("a link to the console")?;
    if http::call(Method::HEAD, &server, "/console", None, PATIENCE)?.status() == 404 {
        return Err(
            format!("{server} has no console; it may have been started with --no-web").into()
        );
    }
    let mut response =
        http::call(Method::POST, &server, "/v1/console/links", Some(&operator_key), PATIENCE)?;
    if !response.status().is_success() {
        return Err(format!("{server} answered {}", http::describe_refusal(response)).into());
    }
    let answer: serde_json::Value =
        serde_json::from_slice(&response.body_mut().read_to_vec()?).unwrap_or_default();
    let code = answer["code"].as_str().ok_or_else(|| format!("{server} sent no link"))?;
    print(&format!("{}\n", link(&server, code)))
}

/// The link signs in, so it is printed only to a terminal, and never logged.
pub async fn show_link_on_terminal(play: &Play, address: SocketAddr) {
    if !stderr().is_terminal() {
        return;
    }
    match play.sessions.make_link(Identity::OPERATOR).await {
        Ok(pass) => eprintln!(
            "\nTo run your site, open the console. This link signs in once, within 15 minutes:\n\n  {}\n",
            link(&http::local_url(address), &pass.secret)
        ),
        Err(refusal) => {
            tracing::error!(cause = refusal.into_cause(), "there is no link to the console")
        }
    }
}
