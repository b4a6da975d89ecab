//! What happens around every handler: unknown parameters and bad credentials are refused, and a
//! refusal or a panic becomes a problem document.

use std::panic::AssertUnwindSafe;

use actix_web::FromRequest;
use actix_web::dev::ServiceResponse;
use futures_util::FutureExt;

use super::router::Handler;
use super::{Reply, caller, problem, query};
use crate::refusal::Refusal;

/// `parameters` are the names that the query may have.
pub fn endpoint<H, Args>(parameters: &'static [String], handler: H) -> Handler
where
    H: actix_web::Handler<Args, Output = Reply>,
    Args: FromRequest + 'static,
{
    Box::new(move |request, mut payload| {
        let handler = handler.clone();
        Box::pin(async move {
            let answer = async {
                query::check_names(request.query_string(), parameters)?;
                caller::identify(&request).await?;
                let arguments = Args::from_request(&request, &mut payload).await;
                handler.call(arguments.map_err(|error| refusal_of(error.into()))?).await
            };
            let reply = AssertUnwindSafe(answer).catch_unwind().await;
            let response = reply
                .unwrap_or_else(|_| Err(Refusal::internal("a handler panicked")))
                .unwrap_or_else(|refusal| problem::respond(&request, &refusal));
            Ok(ServiceResponse::new(request, response))
        })
    })
}

fn refusal_of(error: actix_web::Error) -> Refusal {
    error.as_error::<Refusal>().cloned().unwrap_or_else(|| Refusal::internal("an extractor failed"))
}
