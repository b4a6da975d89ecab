//! Closes a connection whose request was answered before its chunked body ended.
//!
//! Actix reads and discards a chunked body that the app has dropped, with no limit on size or time.
//! It closes the connection instead if the app still holds the body when the response has gone.

use std::cell::RefCell;
use std::pin::Pin;
use std::rc::Rc;
use std::task::{Context, Poll};

use actix_web::HttpMessage;
use actix_web::body::{BodySize, BoxBody, MessageBody};
use actix_web::dev::{Payload, ServiceRequest, ServiceResponse};
use actix_web::http::header::TRANSFER_ENCODING;
use actix_web::web::Bytes;
use futures_util::StreamExt;
use futures_util::stream::poll_fn;

pub struct RetainedBody(Rc<RefCell<Payload>>);

impl RetainedBody {
    /// The handler still reads the body as usual.
    pub fn if_chunked(request: &mut ServiceRequest) -> Option<Self> {
        request.headers().get(TRANSFER_ENCODING)?;
        let retained = Rc::new(RefCell::new(request.take_payload()));
        let shared = Rc::clone(&retained);
        let stream = poll_fn(move |context| shared.borrow_mut().poll_next_unpin(context));
        request.set_payload(Payload::from(stream.boxed_local()));
        Some(Self(retained))
    }

    pub fn until_sent(self, response: ServiceResponse) -> ServiceResponse {
        response.map_body(|_, body| Holding { body, _request_body: self.0 }.boxed())
    }
}

struct Holding {
    body: BoxBody,
    _request_body: Rc<RefCell<Payload>>,
}

impl MessageBody for Holding {
    type Error = <BoxBody as MessageBody>::Error;

    fn size(&self) -> BodySize {
        self.body.size()
    }

    fn poll_next(
        mut self: Pin<&mut Self>,
        context: &mut Context,
    ) -> Poll<Option<Result<Bytes, Self::Error>>> {
        Pin::new(&mut self.body).poll_next(context)
    }
}
