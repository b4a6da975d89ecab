//! The rate limit, for a request that costs more than most.

use std::future::{Ready, ready};

use actix_web::dev::Payload;
use actix_web::web::Data;
use actix_web::{FromRequest, HttpRequest};

use crate::api::middleware::limits::Limits;
use crate::refusal::Refusal;

pub struct Allowance(HttpRequest);

impl Allowance {
    /// See `Limits::charge_as`.
    pub fn charge_as(&self, price: u32) -> Result<Option<u32>, Refusal> {
        self.0
            .app_data::<Data<Limits>>()
            .map_or(Ok(None), |limits| limits.charge_as(&self.0, price))
    }

    /// One request pays for each hundred `records` that are read.
    pub fn charge_for_reading(&self, records: usize) -> Result<(), Refusal> {
        self.charge_as((records / 100) as u32).map(drop)
    }
}

impl FromRequest for Allowance {
    type Error = Refusal;
    type Future = Ready<Result<Self, Refusal>>;

    fn from_request(request: &HttpRequest, _: &mut Payload) -> Self::Future {
        ready(Ok(Self(request.clone())))
    }
}
