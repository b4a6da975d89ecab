//! Parts of a path that several resources share.

use serde::Deserialize;
use utoipa::IntoParams;

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Path)]
pub struct PlayerPath {
    /// The player's id.
    #[param(format = "uuid")]
    pub id: String,
}

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Path)]
pub struct RoomPath {
    /// The room's code.
    #[param(example = "K7QM4XPD")]
    pub code: String,
}

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Path)]
pub struct GroupPath {
    /// Any label of up to 200 bytes, such as a chat server's id.
    #[param(example = "book-club")]
    pub group: String,
}

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Path)]
pub struct DraftPath {
    /// A pack's id, or `~site`.
    #[param(example = "beasts")]
    pub draft: String,
}
