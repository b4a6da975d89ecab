//! The table of a problem's `params`, for the spec and `/docs/errors`.

use utoipa::openapi::RefOr;
use utoipa::openapi::schema::{AdditionalProperties, ObjectBuilder, Schema, Type};
use utoipa::{PartialSchema, ToSchema};

use crate::refusal::{CAUSES, Cause};

pub const INTRODUCTION: &str = "The facts in `detail`, so that a frontend can word it in any language. \
    Where a code has several causes, `reason` tells them apart. A refusal that is not listed has `{}`. \
    With no credential, `forbidden` is `unauthorized`, with the same params. Later releases may add reasons.";

/// A row's code, reason, keys and meaning, each in Markdown.
pub fn cells(cause: &Cause) -> [String; 4] {
    let ticked = |name: &str| format!("`{name}`");
    [
        ticked(cause.code.into()),
        cause.reason().map(ticked).unwrap_or_default(),
        cause.keys.iter().copied().map(ticked).collect::<Vec<_>>().join(", "),
        cause.meaning.to_owned(),
    ]
}

/// An open object, since a closed list of shapes would break generated clients at each new reason.
pub struct ErrorParams;

impl ToSchema for ErrorParams {}

impl PartialSchema for ErrorParams {
    fn schema() -> RefOr<Schema> {
        let rows: String =
            CAUSES.iter().map(|cause| format!("| {} |\n", cells(cause).join(" | "))).collect();
        let table = format!("| code | reason | params | when |\n|---|---|---|---|\n{rows}");
        let reason = ObjectBuilder::new()
            .schema_type(Type::String)
            .description(Some("Which of its code's causes this is."));
        ObjectBuilder::new()
            .description(Some(format!("{INTRODUCTION}\n\n{table}")))
            .property("reason", reason)
            .additional_properties(Some(AdditionalProperties::FreeForm(true)))
            .examples([serde_json::json!({"reason": "no_match", "name": "Aatrx"})])
            .into()
    }
}
