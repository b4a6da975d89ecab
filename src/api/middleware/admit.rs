//! Lets a request in or refuses it, and keeps its tab open until its answer has been read.

use std::net::IpAddr;
use std::pin::Pin;
use std::rc::Rc;
use std::sync::Arc;
use std::task::{Context, Poll};

use actix_web::body::{BodySize, BoxBody, MessageBody};
use actix_web::dev::{ServiceRequest, ServiceResponse};
use actix_web::http::Method;
use actix_web::http::header::{CONTENT_LENGTH, TRANSFER_ENCODING};
use actix_web::middleware::Next;
use actix_web::web::Bytes;
use actix_web::{HttpMessage, HttpRequest};

use super::address::{TrustedProxies, network};
use super::bearer::bearer;
use super::{connections, preview};
use crate::api::handlers::page;
use crate::api::problem;
use crate::bill;
use crate::limits::{Ledgers, Tab};
use crate::play::Play;
use crate::refusal::Result;

/// An answer up to this size is not worth following to its end.
const SMALL_ANSWER_BYTES: u64 = 16 * 1024;

pub struct Gate {
    pub play: Arc<Play>,
    pub proxies: TrustedProxies,
    pub ledgers: Arc<Ledgers>,
}

impl Gate {
    fn is_operators(&self, request: &HttpRequest) -> bool {
        bearer(request).is_some_and(|offered| self.play.credentials.is_unlimited(offered))
    }

    /// What the limits count as the request's address. The operator has none.
    pub fn network_of(&self, request: &HttpRequest) -> Option<IpAddr> {
        self.proxies.client(request).map(network).filter(|_| !self.is_operators(request))
    }
}

/// `None` for a request that no limit applies to.
pub fn tab_of(request: &HttpRequest) -> Option<Rc<Tab>> {
    request.extensions().get().cloned()
}

pub async fn admit(
    gate: Rc<Gate>,
    mut request: ServiceRequest,
    next: Next<BoxBody>,
) -> actix_web::Result<ServiceResponse> {
    let opened = async {
        if preview::is_preview(&request) {
            Box::pin(preview::enter(&gate.play, &mut request)).await?;
        }
        open_tab(&gate, request.request()).await
    };
    let tab = match opened.await {
        Ok(Some(tab)) => tab,
        Ok(None) => return next.call(request).await,
        Err(refusal) => {
            let response = problem::respond(request.request(), &refusal);
            return Ok(request.into_response(response));
        }
    };
    let response = tab.bill.run(next.call(request)).await?;
    response.request().extensions_mut().remove::<Rc<Tab>>();
    tab.end_turn();
    if matches!(response.response().body().size(), BodySize::Sized(..=SMALL_ANSWER_BYTES)) {
        return Ok(response);
    }
    tab.settle(tab.bill.held_bytes());
    Ok(response.map_body(|_, body| OnTab { body, tab }.boxed()))
}

async fn open_tab(gate: &Gate, request: &HttpRequest) -> Result<Option<Rc<Tab>>> {
    let is_operators = gate.is_operators(request);
    connections::check(request, is_operators)?;
    if is_operators || is_free(request) {
        return Ok(None);
    }
    let address = gate.proxies.client(request);
    let Some(tab) = Tab::open(&gate.ledgers, address, address.map(network)) else {
        return Ok(None);
    };
    request.extensions_mut().insert(Rc::clone(&tab));
    tab.pay_requests(1)?;
    if may_grow_the_store(request) {
        tab.require_room_to_grow()?;
    }
    // A body may be slow to come, so `extract::Body` waits for the turn once it has all of it.
    if !has_body(request) {
        tab.wait_for_turn().await?;
    }
    Ok(Some(tab))
}

/// The probes and the page's files count against no limit. Serving one costs about what refusing it
/// would, and each visitor needs dozens of the files.
fn is_free(request: &HttpRequest) -> bool {
    matches!(request.path(), "/healthz" | "/readyz") || page::has_file_at(request.path())
}

fn may_grow_the_store(request: &HttpRequest) -> bool {
    let erases_player = request.method() == Method::DELETE && request.path() == "/v1/players/me";
    !request.method().is_safe() && !erases_player
}

/// No handler reads the body of a GET.
fn has_body(request: &HttpRequest) -> bool {
    let headers = request.headers();
    let is_announced = headers.contains_key(TRANSFER_ENCODING)
        || headers.get(CONTENT_LENGTH).is_some_and(|length| length != "0");
    is_announced && !request.method().is_safe()
}

/// A response's body that charges its tab as it is read. Actix asks for a piece only once it has
/// sent the one before.
struct OnTab {
    body: BoxBody,
    tab: Rc<Tab>,
}

impl MessageBody for OnTab {
    type Error = <BoxBody as MessageBody>::Error;

    fn size(&self) -> BodySize {
        self.body.size()
    }

    fn poll_next(
        mut self: Pin<&mut Self>,
        context: &mut Context,
    ) -> Poll<Option<std::result::Result<Bytes, Self::Error>>> {
        let Self { body, tab } = &mut *self;
        tab.bill.run_now(|| {
            let polled = Pin::new(body).poll_next(context);
            let piece = if let Poll::Ready(Some(Ok(piece))) = &polled { piece.len() } else { 0 };
            bill::passed_on(piece);
            tab.settle(tab.bill.held_bytes().max(piece));
            polled
        })
    }
}
