//! Who a request is from.

use std::rc::Rc;

use actix_web::dev::Payload;
use actix_web::{FromRequest, HttpMessage, HttpRequest};
use futures_util::future::{Either, LocalBoxFuture, Ready, ready};

use crate::api::middleware::admit::{Gate, tab_of};
use crate::api::middleware::endpoint::Checking;
use crate::play::{Caller, Identity};
use crate::refusal::{Refusal, Result};

/// For a handler that has something to do while the credential is being checked.
pub struct Identifying(pub Either<Ready<Result<Identity>>, Checking>);

fn identifying(request: &HttpRequest) -> Identifying {
    Identifying(match request.extensions().get::<Checking>() {
        Some(checking) => Either::Right(checking.clone()),
        None => Either::Left(ready(Ok(Identity::default()))),
    })
}

impl FromRequest for Identifying {
    type Error = Refusal;
    type Future = Ready<Result<Self>>;

    fn from_request(request: &HttpRequest, _: &mut Payload) -> Self::Future {
        ready(Ok(identifying(request)))
    }
}

impl FromRequest for Identity {
    type Error = Refusal;
    type Future = Either<Ready<Result<Self>>, Checking>;

    fn from_request(request: &HttpRequest, _: &mut Payload) -> Self::Future {
        identifying(request).0
    }
}

impl FromRequest for Caller {
    type Error = Refusal;
    type Future = LocalBoxFuture<'static, Result<Self>>;

    fn from_request(request: &HttpRequest, _: &mut Payload) -> Self::Future {
        let network = request.app_data::<Rc<Gate>>().and_then(|gate| gate.network_of(request));
        let (identity, tab) = (identifying(request).0, tab_of(request));
        Box::pin(async move { Ok(Self { identity: identity.await?, network, tab }) })
    }
}
