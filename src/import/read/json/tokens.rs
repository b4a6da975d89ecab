//! Splits JavaScript just enough to tell its brackets from those in strings and comments.

/// A word, a string, a regular expression or a mark.
#[derive(Clone, Copy)]
pub struct Token<'a> {
    pub start: usize,
    pub text: &'a str,
}

impl Token<'_> {
    pub fn end(self) -> usize {
        self.start + self.text.len()
    }

    pub fn is_string(self) -> bool {
        self.text.starts_with(['"', '\'', '`'])
    }

    /// How far it goes into brackets, or out of them.
    pub fn depth(self) -> i64 {
        i64::from(matches!(self.text, "[" | "{" | "("))
            - i64::from(matches!(self.text, "]" | "}" | ")"))
    }
}

fn is_word(c: char) -> bool {
    c.is_alphanumeric() || matches!(c, '_' | '$' | '.')
}

/// Only a template goes past its line, so a stray quote spoils no other.
fn quoted_length(text: &str, quote: char) -> usize {
    let (mut chars, mut is_in_class) = (text.char_indices().skip(1), false);
    while let Some((at, c)) = chars.next() {
        match c {
            '\\' => _ = chars.next(),
            '\n' if quote != '`' => return at,
            '[' | ']' if quote == '/' => is_in_class = c == '[',
            _ if c == quote && !is_in_class => return at + 1,
            _ => {}
        }
    }
    text.len()
}

/// All of `text` but its spaces and comments.
pub fn tokens(text: &str) -> impl Iterator<Item = Token<'_>> + Clone {
    let (mut rest, mut previous) = (text, "");
    std::iter::from_fn(move || {
        loop {
            rest = rest.trim_start();
            let comment = match rest.get(..2) {
                Some("//") => rest.find(['\n', '\r']),
                Some("/*") => rest[2..].find("*/").map(|at| at + 4),
                _ => break,
            };
            rest = &rest[comment.unwrap_or(rest.len())..];
        }
        let length = match rest.chars().next()? {
            quote @ ('"' | '\'' | '`') => quoted_length(rest, quote),
            // After a value, a slash divides.
            '/' if previous == "return" || previous.ends_with(|c| "(,=:[!&|?{;>".contains(c)) => {
                quoted_length(rest, '/')
            }
            c if is_word(c) => rest.find(|c| !is_word(c)).unwrap_or(rest.len()),
            c => c.len_utf8(),
        };
        let start = text.len() - rest.len();
        (previous, rest) = rest.split_at(length);
        Some(Token { start, text: previous })
    })
}
