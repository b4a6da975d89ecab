//! SVG. Its tags are whatever names or describes the picture and draws nothing. They are cut out of
//! the text, and the rest stays as it was written.

use std::borrow::Cow;
use std::collections::HashSet;
use std::ops::Range;

use base64::Engine;
use base64::engine::general_purpose::{STANDARD, STANDARD_NO_PAD};
use encoding_rs::{Encoding, UTF_8};
use percent_encoding::{NON_ALPHANUMERIC, percent_decode_str, percent_encode};
use roxmltree::{Attribute, Document, NS_XML_URI, Node, ParsingOptions};

use super::error::TagsStay;

const SVG: &str = "http://www.w3.org/2000/svg";
const XLINK: &str = "http://www.w3.org/1999/xlink";
/// What browsers draw. Any other namespace is an editor's own, or holds metadata.
const DRAWN: [&str; 3] =
    [SVG, "http://www.w3.org/1999/xhtml", "http://www.w3.org/1998/Math/MathML"];

/// Cleans a picture that is embedded in this one.
type CleanFile = fn(&[u8]) -> Result<Cow<'_, [u8]>, TagsStay>;

pub fn is_svg(file: &[u8]) -> bool {
    // To read all of a photo as text would take several times as long as to decode it.
    let (start, _) = decode(&file[..file.len().min(1024)]);
    if start.trim_start().starts_with(|first| first != '<') {
        return false;
    }
    let (text, _) = decode(file);
    text.trim_start().starts_with('<') && (text.contains("<svg") || text.contains(":svg"))
}

pub fn clean(file: &[u8], clean_file: CleanFile) -> Result<Vec<u8>, TagsStay> {
    let (text, encoding) = decode(file);
    let text = text.trim_start();
    let options = ParsingOptions { allow_dtd: true, ..ParsingOptions::default() };
    let document = Document::parse_with_options(text, options)
        .map_err(|error| TagsStay::Malformed(error.to_string()))?;
    let (drawn, tags) = sort_nodes(&document);
    let uses = Uses::among(&drawn);

    let mut edits: Vec<_> = tags.iter().map(|node| (node.range(), String::new())).collect();
    for (node, attribute) in drawn.iter().flat_map(|it| it.attributes().map(move |at| (it, at))) {
        let range = attribute.range();
        if uses.is_tag(node, &attribute) {
            edits.push((text[..range.start].trim_end().len()..range.end, String::new()));
        } else if let Some(url) = clean_data_url(attribute.value(), clean_file)? {
            edits.push((range, format!("{}=\"{url}\"", &text[attribute.range_qname()])));
        }
    }
    if edits.is_empty() {
        return Ok(file.to_vec());
    }
    // The result is in UTF-8, so a declaration of another encoding must go.
    if encoding != UTF_8 {
        edits.extend(declaration(text).map(|it| (0..it.len(), String::new())));
    }
    Ok(edited(text, edits).into_bytes())
}

pub fn decode(file: &[u8]) -> (Cow<'_, str>, &'static Encoding) {
    let start = String::from_utf8_lossy(&file[..file.len().min(100)]);
    let label = declaration(&start).and_then(|it| it.split_once("encoding"));
    let label = label.and_then(|(_, rest)| rest.split(['"', '\'']).nth(1));
    let declared = label.and_then(|label| Encoding::for_label_no_replacement(label.as_bytes()));
    // A declaration that can be read byte by byte is not in UTF-16, whatever it says.
    let (text, encoding, _) = declared.map_or(UTF_8, Encoding::output_encoding).decode(file);
    (text, encoding)
}

fn declaration(text: &str) -> Option<&str> {
    text.split_inclusive("?>").next().filter(|start| start.starts_with("<?xml "))
}

/// The nodes that stay, and those that go with all that they hold.
fn sort_nodes<'a>(document: &'a Document) -> (Vec<Node<'a, 'a>>, Vec<Node<'a, 'a>>) {
    let is_tag = |node: &Node| {
        node.is_comment()
            || node.is_pi()
            || matches!(node.tag_name().name(), "title" | "desc" | "metadata")
            || node.tag_name().namespace().is_some_and(|it| !it.is_empty() && !DRAWN.contains(&it))
    };
    let (mut drawn, mut tags, mut unsorted) = (Vec::new(), Vec::new(), vec![document.root()]);
    while let Some(node) = unsorted.pop() {
        if is_tag(&node) && node != document.root_element() {
            tags.push(node);
        } else {
            drawn.push(node);
            unsorted.extend(node.children());
        }
    }
    (drawn, tags)
}

/// Which ids and classes a picture may refer to, and so must keep.
struct Uses {
    /// The words in the picture's links, its animations' timing and its style sheets.
    words: HashSet<String>,
    /// Whether a style sheet selects by attribute, or spells a name with escapes.
    may_use_any: bool,
}

impl Uses {
    fn among(nodes: &[Node]) -> Self {
        let is_in_style = |node: &&Node| node.parent().is_some_and(|it| it.has_tag_name("style"));
        let sheets: String = nodes.iter().filter(is_in_style).filter_map(Node::text).collect();
        let may_link = |it: &Attribute| {
            !is_foreign(it)
                && !is_label(it)
                && (it.value().contains('#') || matches!(it.name(), "begin" | "end"))
        };
        let links = nodes.iter().flat_map(Node::attributes).filter(may_link);
        let texts = links.map(|it| percent_decode_str(it.value()).decode_utf8_lossy());
        let texts: Vec<_> = texts.chain([sheets.as_str().into()]).collect();
        Self {
            words: texts.iter().flat_map(|text| words(text)).map(str::to_owned).collect(),
            may_use_any: sheets.contains(['[', '\\']),
        }
    }

    fn is_tag(&self, node: &Node, attribute: &Attribute) -> bool {
        let is_name =
            matches!(attribute.name(), "id" | "class") && node.tag_name().namespace() == Some(SVG);
        let is_unused = || {
            let mut words = words(attribute.value()).peekable();
            words.peek().is_some() && words.all(|word| !self.words.contains(word))
        };
        is_foreign(attribute)
            || !self.may_use_any && (is_label(attribute) || is_name && is_unused())
    }
}

fn words(text: &str) -> impl Iterator<Item = &str> {
    let is_in_word = |c: char| c.is_alphanumeric() || c == '-' || c == '_';
    text.split(move |c| !is_in_word(c)).filter(|word| !word.is_empty())
}

fn is_foreign(attribute: &Attribute) -> bool {
    attribute.namespace().is_some_and(|it| it != XLINK && it != NS_XML_URI)
}

fn is_label(attribute: &Attribute) -> bool {
    let name = attribute.name();
    matches!(name, "title" | "name" | "alt")
        || name.starts_with("aria-")
        || name.starts_with("data-")
}

/// `None` unless `url` embeds a file that has tags.
fn clean_data_url(url: &str, clean_file: CleanFile) -> Result<Option<String>, TagsStay> {
    let embedded = url.trim_start().strip_prefix("data:").and_then(|it| it.split_once(','));
    let Some((media_type, data)) = embedded else { return Ok(None) };
    let mut data: Vec<u8> = percent_decode_str(data).collect();
    let media_type = quick_xml::escape::escape(media_type);
    if !media_type.ends_with(";base64") {
        let Cow::Owned(cleaned) = clean_file(&data)? else { return Ok(None) };
        return Ok(Some(format!(
            "data:{media_type},{}",
            percent_encode(&cleaned, NON_ALPHANUMERIC)
        )));
    }
    data.retain(|byte| !byte.is_ascii_whitespace() && *byte != b'=');
    let file = STANDARD_NO_PAD.decode(data).map_err(|_| TagsStay::Damaged("SVG"))?;
    let Cow::Owned(cleaned) = clean_file(&file)? else { return Ok(None) };
    Ok(Some(format!("data:{media_type},{}", STANDARD.encode(cleaned))))
}

/// `text` with each range replaced. An entity that is used twice gives the same range twice.
fn edited(text: &str, mut edits: Vec<(Range<usize>, String)>) -> String {
    edits.sort_by_key(|(range, _)| range.start);
    let (mut result, mut copied) = (String::new(), 0);
    for (range, replacement) in edits {
        if range.start >= copied {
            result.extend([&text[copied..range.start], &replacement]);
            copied = range.end;
        }
    }
    result + &text[copied..]
}
