//! What happens around every operation: unknown parameters and bad credentials are refused, and a
//! refusal or a panic becomes a problem document.

use std::panic::AssertUnwindSafe;
use std::pin::{Pin, pin};

use actix_web::dev::{ServiceRequest, ServiceResponse, fn_service};
use actix_web::http::header::{AUTHORIZATION, HeaderName};
use actix_web::web::{Data, Query};
use actix_web::{FromRequest, Handler, HttpMessage, HttpRequest, HttpResponse, Route};
use futures_util::FutureExt;
use futures_util::future::{LocalBoxFuture, Shared, try_join};

use super::bearer::bearer;
use crate::api::operation::{Operation, takes_credentials};
use crate::api::problem::{self, invalid};
use crate::api::reply::Reply;
use crate::play::{Identity, Play};
use crate::refusal::{Code, Refusal, Result};
use crate::text::{either, near_names, quoted};

const PLAYER: HeaderName = HeaderName::from_static("guessd-player");

/// The check of a request's credential, which runs beside its handler.
pub type Checking = Shared<LocalBoxFuture<'static, Result<Identity>>>;

/// The route of one operation. `web::to` with a middleware around it would box each request's
/// future twice more.
pub fn endpoint<H, Arguments>(operation: &'static Operation, handler: H) -> Route
where
    H: Handler<Arguments, Output = Reply>,
    Arguments: FromRequest + 'static,
{
    Route::new().service(fn_service(move |request: ServiceRequest| {
        let (handler, (request, mut payload)) = (handler.clone(), request.into_parts());
        async move {
            let response = {
                let handling = pin!(async {
                    let arguments = Arguments::from_request(&request, &mut payload).await;
                    handler.call(arguments.map_err(|error| as_refusal(error.into()))?).await
                });
                respond(operation, &request, handling).await
            };
            Ok::<_, actix_web::Error>(ServiceResponse::new(request, response))
        }
    }))
}

fn as_refusal(error: actix_web::Error) -> Refusal {
    error.as_error().cloned().unwrap_or_else(|| Refusal::internal(error))
}

/// `handling` is not begun if the query, or the form of the credential, is refused.
async fn respond(
    operation: &Operation,
    request: &HttpRequest,
    handling: Pin<&mut dyn Future<Output = Reply>>,
) -> HttpResponse {
    let reply = async {
        if !request.query_string().is_empty() {
            check_parameters(request.query_string(), operation.query_parameters())?;
        }
        // A credential is checked even if the handler needs none, so that a bad one is never
        // ignored.
        if !(has_credential(request) && takes_credentials(&operation.pattern)) {
            return handling.await;
        }
        // A bad credential is the reason given, even if the handler has refused first.
        let (_, reply) = try_join(begin_checking(request)?, handling.map(Ok)).await?;
        reply
    };
    let reply = AssertUnwindSafe(reply).catch_unwind().await;
    let reply = reply.unwrap_or_else(|_| Err(Refusal::internal("a handler panicked")));
    reply.unwrap_or_else(|refusal| problem::respond(request, &refusal))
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
