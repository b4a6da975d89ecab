//! What happens around every handler: unknown parameters and bad credentials are refused, and a
//! refusal or a panic becomes a problem document.

use std::panic::AssertUnwindSafe;
use std::rc::Rc;

use actix_web::{FromRequest, Handler, HttpRequest, Route, web};
use futures_util::FutureExt;

use super::{Reply, caller, problem, query};
use crate::refusal::Refusal;

/// `parameters` are the names that the query may have.
pub fn endpoint<H, Args>(route: Route, parameters: Rc<[String]>, handler: H) -> Route
where
    H: Handler<Args, Output = Reply>,
    Args: FromRequest + 'static,
{
    route.to(move |request: HttpRequest, payload: web::Payload| {
        let (handler, parameters) = (handler.clone(), Rc::clone(&parameters));
        async move {
            let answer = async {
                query::check_names(request.query_string(), &parameters)?;
                caller::identify(&request).await?;
                let arguments = Args::from_request(&request, &mut payload.into_inner()).await;
                handler.call(arguments.map_err(|error| refusal_of(error.into()))?).await
            };
            let reply = AssertUnwindSafe(answer).catch_unwind().await;
            reply
                .unwrap_or_else(|_| Err(Refusal::internal("a handler panicked")))
                .unwrap_or_else(|refusal| problem::respond(&request, &refusal))
        }
    })
}

fn refusal_of(error: actix_web::Error) -> Refusal {
    error.as_error::<Refusal>().cloned().unwrap_or_else(|| Refusal::internal("an extractor failed"))
}
