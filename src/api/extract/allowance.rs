//! The rate limit, for a request that is known beforehand to cost more than most.

use std::future::{Ready, ready};

use actix_web::dev::Payload;
use actix_web::{FromRequest, HttpRequest};

use crate::api::middleware::admit::tab_of;
use crate::refusal::Refusal;

pub struct Allowance(HttpRequest);

impl Allowance {
    /// Makes the request count as at least `price`, or refuses it.
    pub fn charge_as(&self, price: u32) -> Result<(), Refusal> {
        tab_of(&self.0).map_or(Ok(()), |tab| tab.pay_requests(price))
    }

    /// One request for each hundred `records` is paid before they are read.
    pub fn charge_for_reading(&self, records: usize) -> Result<(), Refusal> {
        self.charge_as((records / 100) as u32)
    }
}

impl FromRequest for Allowance {
    type Error = Refusal;
    type Future = Ready<Result<Self, Refusal>>;

    fn from_request(request: &HttpRequest, _: &mut Payload) -> Self::Future {
        ready(Ok(Self(request.clone())))
    }
}
