//! Who a request is from.

use std::future::{Ready, ready};

use actix_web::dev::Payload;
use actix_web::{FromRequest, HttpMessage, HttpRequest};

use crate::api::middleware::limits::Tab;
use crate::play::{Caller, Identity};
use crate::refusal::Refusal;

/// As `middleware::endpoint` found it.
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
        let tab = Tab::of(request);
        let charge = move |new| tab.as_ref().map_or(Ok(()), |tab| tab.pay_for(new));
        ready(Ok(Self::new(identity(request), charge)))
    }
}
