//! What reading a pack finds, besides the pack.

use super::fault::Faults;
use super::media::Media;

#[derive(Default)]
pub struct Findings {
    pub faults: Faults,
    pub media: Media,
    pub warnings: Faults,
    /// Warnings of clues that give their entry away. `None` where nobody will read them, since
    /// finding them reads each clue's file again.
    pub giveaways: Option<Faults>,
}
