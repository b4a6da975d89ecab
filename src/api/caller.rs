//! Who a request is from.

use std::future::{Ready, ready};

use actix_web::dev::Payload;
use actix_web::{FromRequest, HttpRequest, web};

use super::limits::Limits;
use crate::play::Caller;
use crate::refusal::Refusal;

impl FromRequest for Caller {
    type Error = Refusal;
    type Future = Ready<Result<Self, Refusal>>;

    fn from_request(request: &HttpRequest, _: &mut Payload) -> Self::Future {
        let request = request.clone();
        let charge = move || {
            request
                .app_data::<web::Data<Limits>>()
                .map_or(Ok(()), |limits| limits.charge_record(&request))
        };
        ready(Ok(Self { charge_record: Box::new(charge) }))
    }
}
