//! The language that a request's query names.

use serde::Deserialize;
use utoipa::IntoParams;

use crate::api::problem::invalid;
use crate::pack::language_tag;
use crate::refusal::Refusal;

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
pub struct InLanguage {
    /// The player's language, as a BCP 47 tag. Of a pack's translations, only those for this tag and
    /// for its base language are then used.
    #[param(example = "pt-BR")]
    language: Option<String>,
}

impl InLanguage {
    /// In its usual spelling.
    pub fn tag(&self) -> Result<Option<String>, Refusal> {
        self.language.as_deref().map(language_tag).transpose().map_err(|_| {
            invalid("language", "`language` must be a language tag, such as fr or pt-BR.")
        })
    }
}
