//! What happens around every operation: unknown parameters and bad credentials are refused, and a
//! refusal or a panic becomes a problem document.

use std::panic::AssertUnwindSafe;

use actix_web::body::BoxBody;
use actix_web::dev::{ServiceRequest, ServiceResponse};
use actix_web::http::header::{AUTHORIZATION, HeaderName};
use actix_web::middleware::Next;
use actix_web::web::{Data, Query};
use actix_web::{HttpMessage, HttpRequest};
use futures_util::future::{LocalBoxFuture, Shared, try_join};
use futures_util::{FutureExt, TryFutureExt};

use super::bearer::bearer;
use crate::api::operation::{Operation, takes_credentials};
use crate::api::problem::{self, invalid};
use crate::play::{Identity, Play};
use crate::refusal::{Code, Refusal, Result};
use crate::text::{either, near_names, quoted};

const PLAYER: HeaderName = HeaderName::from_static("guessd-player");

/// The check of a request's credential, which runs beside its handler.
pub type Checking = Shared<LocalBoxFuture<'static, Result<Identity>>>;

pub async fn endpoint(
    operation: &Operation,
    request: ServiceRequest,
    next: Next<BoxBody>,
) -> actix_web::Result<ServiceResponse> {
    // While this copy lives, Actix panics at any change to the request. So no middleware goes inside.
    let head = request.request().clone();
    let answer = async {
        if !head.query_string().is_empty() {
            check_parameters(head.query_string(), operation.query_parameters())?;
        }
        // Checked whether or not the handler needs it, so that a bad one never passes for none.
        let is_checked = has_credential(&head) && takes_credentials(&operation.pattern);
        let checking = is_checked.then(|| begin_checking(&head)).transpose()?;
        let handling = next.call(request).map_err(Refusal::internal);
        let response = match checking {
            Some(checking) => try_join(checking, handling).await?.1,
            None => handling.await?,
        };
        match response.response().error() {
            Some(error) => {
                Err(error.as_error().cloned().unwrap_or_else(|| Refusal::internal(error)))
            }
            None => Ok(response),
        }
    };
    let answer = AssertUnwindSafe(answer).catch_unwind().await;
    let answer = answer.unwrap_or_else(|_| Err(Refusal::internal("a handler panicked")));
    Ok(answer.unwrap_or_else(|refusal| {
        ServiceResponse::new(head.clone(), problem::respond(&head, &refusal))
    }))
}

/// Refuses a parameter that is not `known`, or is given twice.
fn check_parameters(query: &str, known: &[String]) -> Result<()> {
    let given = Query::<Vec<(String, String)>>::from_query(query).map_err(Refusal::internal)?;
    for (at, (name, _)) in given.iter().enumerate() {
        if !known.contains(name) {
            let advice = match known {
                [] => "This route takes none".to_owned(),
                known => format!("Use {}", either(known)),
            };
            let detail = format!("There is no query parameter {}. {advice}.", quoted(name));
            return Err(invalid(name, detail)
                .suggesting(near_names(name, known.iter().map(String::as_str))));
        }
        if given[..at].iter().any(|(earlier, _)| earlier == name) {
            return Err(invalid(name, format!("`{name}` is given twice. Give it once.")));
        }
    }
    Ok(())
}

fn has_credential(request: &HttpRequest) -> bool {
    request.headers().contains_key(PLAYER) || request.headers().contains_key(AUTHORIZATION)
}

fn begin_checking(request: &HttpRequest) -> Result<Checking> {
    let no_app = || Refusal::internal("the app has no services");
    let play = request.app_data::<Data<Play>>().ok_or_else(no_app)?.clone();
    let bearer = bearer(request).ok_or_else(|| no_bearer(request))?.to_vec();
    let external_id = request.headers().get(PLAYER).cloned();
    let check = async move {
        play.credentials.identify(&bearer, external_id.as_ref().map(|it| it.as_bytes())).await
    };
    let checking = check.boxed_local().shared();
    request.extensions_mut().insert(checking.clone());
    Ok(checking)
}

fn no_bearer(request: &HttpRequest) -> Refusal {
    let scheme = request.headers().get(AUTHORIZATION).and_then(|it| it.as_bytes().get(..6));
    let detail = if scheme.is_some_and(|scheme| scheme.eq_ignore_ascii_case(b"Basic ")) {
        "The request has Basic authentication, and this server takes only `Authorization: Bearer`. If a proxy asks for that password, it must remove the Authorization header before it passes the request on."
    } else {
        "Send `Authorization: Bearer` with a player's token, or with the operator key if there is a Guessd-Player header."
    };
    Refusal::new(Code::Unauthorized, detail)
}
