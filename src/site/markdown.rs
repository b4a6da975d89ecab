//! A text page. HTML in it is shown as text.

use pulldown_cmark::{Event, Options, Parser, Tag, TagEnd};

use super::links::{Target, target};

fn parse(text: &str) -> Parser<'_> {
    Parser::new_ext(text, Options::ENABLE_TABLES | Options::ENABLE_STRIKETHROUGH)
}

/// Where its links and pictures lead, each with its offset in the text.
pub fn links(text: &str) -> Vec<(usize, String)> {
    let events = parse(text).into_offset_iter();
    let links = events.filter_map(|(event, span)| match event {
        Event::Start(Tag::Link { link_type: pulldown_cmark::LinkType::Email, .. }) => None,
        Event::Start(Tag::Link { dest_url, .. } | Tag::Image { dest_url, .. }) => {
            Some((span.start, dest_url.into_string()))
        }
        _ => None,
    });
    links.collect()
}

/// `path` is the text's own, and `link_to` gives the link to another of the site's files.
pub fn to_html(text: &str, path: &str, link_to: impl Fn(&str) -> String) -> String {
    let events = parse(text.trim_start_matches('\u{feff}')).map(|mut event| {
        match &mut event {
            Event::Start(Tag::Link { link_type: pulldown_cmark::LinkType::Email, .. }) => {}
            Event::Start(Tag::Link { dest_url, .. } | Tag::Image { dest_url, .. }) => {
                let fragment = dest_url.find('#').map_or("", |at| &dest_url[at..]).to_owned();
                match target(dest_url, path) {
                    Target::File(file) => *dest_url = (link_to(&file) + &fragment).into(),
                    Target::Unsafe => *dest_url = "".into(),
                    Target::Elsewhere => {}
                }
            }
            _ => {}
        }
        match event {
            Event::Html(html) | Event::InlineHtml(html) => Event::Text(html),
            Event::Start(Tag::HtmlBlock) => Event::Start(Tag::Paragraph),
            Event::End(TagEnd::HtmlBlock) => Event::End(TagEnd::Paragraph),
            other => other,
        }
    });
    let mut html = String::new();
    pulldown_cmark::html::push_html(&mut html, events);
    html
}
