//! The whole server is served again under `/previews/{ticket}/`, with the site's draft as its site.
//! The page's links are all relative, so the page need not know of the prefix.

use std::sync::Arc;

use actix_web::HttpMessage;
use actix_web::dev::ServiceRequest;
use actix_web::http::Uri;

use crate::play::Play;
use crate::refusal::Result;
use crate::site::Site;

const PREFIX: &str = "/previews/";

/// In the extensions of a request for the page under a preview.
pub struct Previewed(pub Arc<Site>);

/// The link to the preview, from the server's root.
pub fn link(play: &Play) -> String {
    format!("{}{}/", &PREFIX[1..], play.previews.ticket())
}

pub fn is_preview(request: &ServiceRequest) -> bool {
    request.path().starts_with(PREFIX)
}

/// Takes the prefix and the ticket off the request's path. With a wrong ticket the path stays, and
/// matches no route.
pub async fn enter(play: &Play, request: &mut ServiceRequest) -> Result<()> {
    let whole = request.uri().path_and_query().and_then(|it| it.as_str().strip_prefix(PREFIX));
    let parts = whole.and_then(|it| Some(it.split_at(it.find('/')?)));
    let rest = parts
        .filter(|(ticket, _)| play.previews.is_ticket(ticket))
        .map(|(_, rest)| rest.parse::<Uri>());
    let Some(Ok(rest)) = rest else { return Ok(()) };
    if !rest.path().starts_with("/v1/") {
        let site = play.previews.site().await?;
        request.extensions_mut().insert(Previewed(site));
    }
    request.match_info_mut().get_mut().update(&rest);
    request.head_mut().uri = rest;
    Ok(())
}
