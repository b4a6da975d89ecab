//! Finds the files that a stylesheet uses.

use cssparser::{ParseError, Parser, Token};

/// The functions in which a string is a link.
const LINKING: [&str; 3] = ["url", "image-set", "-webkit-image-set"];

/// The links in `text`, each with its offset.
pub fn links(text: &str) -> Vec<(usize, String)> {
    let mut found = Vec::new();
    collect(&mut Parser::new(text), false, &mut found);
    found
}

/// The recursion is bounded, since the parser limits how deeply blocks nest.
fn collect(parser: &mut Parser, strings_are_links: bool, found: &mut Vec<(usize, String)>) {
    let mut follows_import = false;
    loop {
        parser.skip_whitespace();
        let offset = parser.position().byte_index();
        let Ok(token) = parser.next().cloned() else { return };
        let mut enter = |strings_are_links| {
            _ = parser.parse_nested_block(|block| {
                collect(block, strings_are_links, found);
                Ok::<_, ParseError<()>>(())
            });
        };
        match &token {
            Token::Function(name) => enter(LINKING.contains(&&*name.to_ascii_lowercase())),
            Token::CurlyBracketBlock | Token::ParenthesisBlock => enter(false),
            Token::UnquotedUrl(link) => found.push((offset, link.to_string())),
            Token::QuotedString(link) if strings_are_links || follows_import => {
                found.push((offset, link.to_string()));
            }
            _ => {}
        }
        follows_import = matches!(token, Token::AtKeyword(it) if it.eq_ignore_ascii_case("import"));
    }
}
