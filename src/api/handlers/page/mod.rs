//! All that is for a browser, and no operation of the API: the page, the client, and a site's files.

mod built;
mod html;
mod looks;
mod serve;

pub use built::{file, has_file_at};
pub use serve::{Serve, files};
