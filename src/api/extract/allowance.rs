//! The rate limit, for a request that is known beforehand to cost more than most.

use std::future::{Ready, ready};

use actix_web::dev::Payload;
use actix_web::web::Data;
use actix_web::{FromRequest, HttpRequest};

use crate::api::middleware::limits::{Accounts, Tab};
use crate::refusal::Refusal;

pub struct Allowance(HttpRequest);

impl Allowance {
    /// Makes the request count as at least `price`, or refuses it.
    pub fn charge_as(&self, price: u32) -> Result<(), Refusal> {
        Tab::of(&self.0).map_or(Ok(()), |tab| tab.pay_requests(price))
    }

    /// One request for each hundred `records` is paid before they are read.
    pub fn charge_for_reading(&self, records: usize) -> Result<(), Refusal> {
        self.charge_as((records / 100) as u32)
    }

    /// The solver has a queue of its own, so a request that waits there lets its address's others go
    /// on. Gives what stands for the address in that queue, unless the request is the operator's.
    pub fn charge_for_solving(&self, price: u32) -> Result<Option<u32>, Refusal> {
        self.charge_as(price)?;
        Tab::of(&self.0).inspect(|tab| tab.end_turn());
        let client = self.0.app_data::<Data<Accounts>>().and_then(|all| all.client_of(&self.0));
        Ok(client.map(|(_, number)| number))
    }
}

impl FromRequest for Allowance {
    type Error = Refusal;
    type Future = Ready<Result<Self, Refusal>>;

    fn from_request(request: &HttpRequest, _: &mut Payload) -> Self::Future {
        ready(Ok(Self(request.clone())))
    }
}
