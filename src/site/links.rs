//! Where a link that a maker wrote leads, and which links may be shown.

use fluent_uri::{Iri, Uri};
use percent_encoding::percent_decode_str;

use crate::pack::inside_path;

const SCHEMES: [&str; 3] = ["https", "http", "mailto"];

#[derive(Debug, PartialEq)]
pub enum Target {
    /// A path in the site's folder.
    File(String),
    /// Another site, another part of this server, or a place in the same file.
    Elsewhere,
    /// It has a scheme that might run a script.
    Unsafe,
}

/// `link` stands in the file at the path `from`.
pub fn target(link: &str, from: &str) -> Target {
    let path = link.split(['?', '#']).next().unwrap_or_default();
    if let Some((scheme, _)) = path.split_once(':').filter(|(start, _)| !start.contains('/')) {
        let is_safe = SCHEMES.contains(&&*scheme.to_ascii_lowercase());
        return if is_safe { Target::Elsewhere } else { Target::Unsafe };
    } else if path.is_empty() || path.starts_with('/') {
        return Target::Elsewhere;
    }
    let path = percent_decode_str(path).decode_utf8_lossy();
    let mut steps: Vec<&str> = from.split('/').collect();
    steps.pop();
    for step in path.split(['/', '\\']) {
        match step {
            "" | "." => {}
            ".." if steps.is_empty() => return Target::Elsewhere,
            ".." => _ = steps.pop(),
            name => steps.push(name),
        }
    }
    let path = inside_path(&steps.join("/")).filter(|path| !path.is_empty());
    path.map_or(Target::Elsewhere, Target::File)
}

/// `text`, if it is a whole web or mail address, as each of a site's `links` must be.
pub fn outward(text: &str) -> Option<String> {
    let link = Iri::parse(text).ok()?;
    let is_whole = match &*link.scheme().as_str().to_ascii_lowercase() {
        "https" | "http" => link.authority().is_some_and(|it| !it.host().is_empty()),
        scheme => scheme == "mailto" && !link.path().is_empty(),
    };
    is_whole.then(|| text.to_owned())
}

/// The origin and the path of a web address with no query. The path has no slash at its end.
fn split_address(text: &str) -> Option<(String, &str)> {
    let address = Uri::parse(text).ok().filter(|it| !it.has_query() && !it.has_fragment())?;
    let (scheme, authority) = (address.scheme().as_str(), address.authority()?);
    let origin = format!("{scheme}://{}", authority.as_str()).to_ascii_lowercase();
    // A URL's host may hold `;`, `,` and `*`, which mean something in a security policy.
    let is_plain = |c: char| c.is_ascii_alphanumeric() || "-._:[]".contains(c);
    let is_sound = (origin.starts_with("https://") || origin.starts_with("http://"))
        && !authority.host().is_empty()
        && authority.as_str().chars().all(is_plain);
    is_sound.then(|| (origin, address.path().as_str().trim_end_matches('/')))
}

/// `text` as a site's own `url`, with no slash at its end.
pub fn address(text: &str) -> Option<String> {
    split_address(text).map(|(origin, path)| origin + path)
}

pub fn origin(text: &str) -> Option<String> {
    split_address(text).and_then(|(origin, path)| path.is_empty().then_some(origin))
}
