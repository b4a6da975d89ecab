//! Makes one step of a clue that grows: a new file that holds what the step shows, and no more.

mod error;
mod picture;
mod portion;
mod sound;

use std::panic::catch_unwind;

pub use error::Unfit;
use portion::Cut;
pub use portion::{Portion, Step};

/// `portion` of a picture or a sound whose tags have been removed. The same arguments always give the
/// same bytes. Whether a picture is fit depends on neither the step nor the seed.
pub fn cut(file: &[u8], portion: Portion) -> Result<Cut, Unfit> {
    let make = || match portion {
        Portion::Zoom { step, seed } => picture::zoom(file, step, seed),
        Portion::Blur(step) => picture::blur(file, step),
        Portion::Tiles { step, seed } => picture::tiles(file, step, seed),
        Portion::Silhouette => picture::silhouette(file),
        Portion::Clip { start_millis, millis } => sound::clip(file, start_millis, millis),
        Portion::WholeAsWav => sound::whole_as_wav(file),
    };
    // A decoder may panic on a damaged file. The pack's maker is told of that like any other
    // damage.
    catch_unwind(make).unwrap_or_else(|_| Err(Unfit::damaged("its decoder failed")))
}
