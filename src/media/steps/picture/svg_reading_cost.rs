//! How large an SVG becomes once each reference is replaced by what it names. The library expands
//! references before anything can be measured, and a file of a few lines can grow to gigabytes.

use std::collections::{HashMap, HashSet};

use roxmltree::{Document, Node};

use crate::media::steps::error::Unfit;

/// The work of reading is counted in bytes of attributes. This is a little over the largest file.
const MAX_WORK: usize = 6_000_000;
const WORK_OF_AN_ELEMENT: usize = 100;
/// Each selector of a style sheet is tried on each element.
const WORK_OF_A_SELECTOR: usize = 1;
/// A small embedded picture may have many pixels, and is decoded for each use.
const WORK_OF_A_PICTURE: usize = 100_000;
const MAX_DEPTH: usize = 60;
/// Elements that are drawn wherever `url(#id)` names them.
const DRAWN_BY_URL: [&str; 5] = ["marker", "pattern", "mask", "clipPath", "filter"];
/// Their cost grows with their settings, and not only with their area.
const SLOW_FILTERS: [&str; 6] = [
    "feConvolveMatrix",
    "feDiffuseLighting",
    "feDisplacementMap",
    "feMorphology",
    "feSpecularLighting",
    "feTurbulence",
];

pub fn href<'a>(node: Node<'a, '_>) -> Option<&'a str> {
    node.attributes().find(|it| it.name() == "href").map(|it| it.value().trim())
}

/// The ids in each `url(#id)`.
fn urls(text: &str) -> impl Iterator<Item = &str> {
    let inside = text.split("url(").skip(1).filter_map(|rest| rest.split(')').next());
    inside.map(|url| url.trim_matches([' ', '"', '\'', '#']))
}

struct Expansion<'a> {
    by_id: HashMap<&'a str, Node<'a, 'a>>,
    /// The style sheets' rules that name something drawn: each one's selector, and what it names.
    rules: Vec<(&'a str, Node<'a, 'a>)>,
    work_of_an_element: usize,
    work: usize,
}

pub fn require_quick_to_read(document: &Document) -> Result<(), Unfit> {
    let with_ids = document.descendants().filter_map(|it| Some((it.attribute("id")?, it)));
    let by_id: HashMap<&str, Node> = with_ids.rev().collect();
    let sheets = document.descendants().filter(|it| it.tag_name().name() == "style");
    let rules = sheets.filter_map(|it| it.text()).flat_map(|sheet| sheet.split('}'));
    let rules: Vec<(&str, &str)> = rules.filter_map(|rule| rule.split_once('{')).collect();
    let selectors: usize = rules.iter().map(|(selector, _)| selector.split(',').count()).sum();
    let work_of_an_element = WORK_OF_AN_ELEMENT + selectors * WORK_OF_A_SELECTOR;

    let mut expansion = Expansion { by_id, rules: Vec::new(), work_of_an_element, work: 0 };
    for (selector, declarations) in rules {
        let named = expansion.drawn_by(declarations).map(|named| (selector, named));
        expansion.rules.extend(named.collect::<Vec<_>>());
    }
    expansion.add(document.root_element(), &[], 1, 0)
}

impl<'a> Expansion<'a> {
    fn drawn_by(&self, text: &'a str) -> impl Iterator<Item = Node<'a, 'a>> {
        let named = urls(text).filter_map(|id| self.by_id.get(id).copied());
        named.filter(|it| DRAWN_BY_URL.contains(&it.tag_name().name()))
    }

    /// The markers, masks and the like that `element` may draw: those that its attributes name, and
    /// those named by a style rule whose selector has its tag, id or class.
    fn named_by(&self, element: Node<'a, 'a>) -> Vec<Node<'a, 'a>> {
        let own = ["id", "class"].into_iter().filter_map(|name| element.attribute(name));
        let own = own.flat_map(str::split_whitespace).chain([element.tag_name().name(), "*"]);
        let own: HashSet<&str> = own.collect();
        let applies = |selector: &str| {
            let mut words = selector.split(|c: char| c.is_whitespace() || ".#,>+:[".contains(c));
            words.any(|word| own.contains(word))
        };
        let styled = self.rules.iter().filter(|(selector, _)| applies(selector)).map(|rule| rule.1);
        element.attributes().flat_map(|it| self.drawn_by(it.value())).chain(styled).collect()
    }

    /// Adds the work of reading `element` so many `times`. It gets the markers and patterns in
    /// `inherited` from the elements around it.
    fn add(
        &mut self,
        element: Node<'a, 'a>,
        inherited: &[Node<'a, 'a>],
        times: usize,
        depth: usize,
    ) -> Result<(), Unfit> {
        let name = element.tag_name().name();
        let bytes: usize = element.attributes().map(|it| it.value().len()).sum();
        let own = bytes + if name == "image" { WORK_OF_A_PICTURE } else { self.work_of_an_element };
        self.work = self.work.saturating_add(own.saturating_mul(times));
        if self.work > MAX_WORK {
            return Err(Unfit::CostlySvg("it has too many shapes, or copies of them"));
        } else if depth > MAX_DEPTH {
            return Err(Unfit::CostlySvg("its parts are nested too deeply"));
        } else if SLOW_FILTERS.contains(&name) {
            return Err(Unfit::CostlySvg("it has a filter such as noise, lighting or erosion"));
        }

        let is_inherited = |it: &Node| matches!(it.tag_name().name(), "marker" | "pattern");
        let (mut passed_on, own): (Vec<_>, Vec<_>) =
            self.named_by(element).into_iter().partition(is_inherited);
        passed_on.extend(inherited);
        let outline = element.attribute("d").or(element.attribute("points")).unwrap_or_default();
        let is_shape = !element.has_children() || !outline.is_empty();
        for &named in own.iter().chain(passed_on.iter().filter(|_| is_shape)) {
            // A marker is drawn at each corner, and a corner takes two bytes at least.
            let corners = if named.tag_name().name() == "marker" { outline.len() / 2 } else { 0 };
            self.add(named, &[], times.saturating_mul(corners + 1), depth + 1)?;
        }
        let copied = href(element).and_then(|it| self.by_id.get(it.strip_prefix('#')?).copied());
        let mut parts =
            element.children().filter(Node::is_element).chain(copied.filter(|_| name != "a"));
        parts.try_for_each(|part| self.add(part, &passed_on, times, depth + 1))
    }
}
