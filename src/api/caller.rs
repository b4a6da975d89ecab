//! Who a request is from.

use std::future::{Ready, ready};

use actix_web::dev::Payload;
use actix_web::http::header::{AUTHORIZATION, HeaderName};
use actix_web::{FromRequest, HttpMessage, HttpRequest, web};

use super::App;
use super::limits::{Limits, bearer};
use crate::play::{Caller, Identity};
use crate::refusal::{Code, Refusal};

const PLAYER: HeaderName = HeaderName::from_static("guessd-player");

/// Checks any credential on a `/v1` request, so that a bad one never passes for none.
pub async fn identify(request: &HttpRequest) -> Result<(), Refusal> {
    let external_id = request.headers().get(PLAYER).map(|value| value.as_bytes());
    let has_credential = external_id.is_some() || request.headers().contains_key(AUTHORIZATION);
    let Some(app) =
        request.app_data::<App>().filter(|_| has_credential && request.path().starts_with("/v1/"))
    else {
        return Ok(());
    };
    let no_bearer = || {
        Refusal::new(
            Code::Unauthorized,
            "Send `Authorization: Bearer` with a player's token, or with the operator key if there is a Guessd-Player header.",
        )
    };
    let identity =
        Box::pin(app.identify(bearer(request).ok_or_else(no_bearer)?, external_id)).await?;
    request.extensions_mut().insert(identity);
    Ok(())
}

fn identity(request: &HttpRequest) -> Identity {
    request.extensions().get().copied().unwrap_or_default()
}

impl FromRequest for Identity {
    type Error = Refusal;
    type Future = Ready<Result<Self, Refusal>>;

    fn from_request(request: &HttpRequest, _: &mut Payload) -> Self::Future {
        ready(Ok(identity(request)))
    }
}

impl FromRequest for Caller {
    type Error = Refusal;
    type Future = Ready<Result<Self, Refusal>>;

    fn from_request(request: &HttpRequest, _: &mut Payload) -> Self::Future {
        let (identity, request) = (identity(request), request.clone());
        let charge = move || {
            request
                .app_data::<web::Data<Limits>>()
                .map_or(Ok(()), |limits| limits.charge_record(&request))
        };
        ready(Ok(Self { identity, charge_record: Box::new(charge) }))
    }
}
