//! `guessd health`, for an image that has no shell and no curl.

use std::time::Duration;

use super::flags::Listen;
use super::http;
use super::output::Failure;

const PATIENCE: Duration = Duration::from_secs(4);

pub fn run(listen: &Listen) -> Result<(), Failure> {
    let server = http::local_url(listen.address()?);
    let response = http::call(ureq::http::Method::GET, &server, "/readyz", None, PATIENCE)?;
    if response.status().is_success() {
        return Ok(());
    }
    Err(format!("the server at {server} is not ready: {}", http::describe_refusal(response)).into())
}
