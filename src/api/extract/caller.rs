//! Who a request is from.

use std::future::{Ready, ready};

use actix_web::dev::Payload;
use actix_web::{FromRequest, HttpMessage, HttpRequest, web};

use crate::api::middleware::limits::Limits;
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
        let (identity, request) = (identity(request), request.clone());
        let charge = move || {
            request
                .app_data::<web::Data<Limits>>()
                .map_or(Ok(()), |limits| limits.charge_record(&request))
        };
        ready(Ok(Self { identity, charge_record: Box::new(charge) }))
    }
}
