//! Finds the arrays and objects in a program, for the JSON5 parser to read. Nothing is run.

use std::iter::Peekable;

/// What a program may begin with.
const KEYWORDS: [&str; 8] =
    ["const", "let", "var", "export", "import", "type", "interface", "enum"];

/// An array or an object in a program.
pub struct Literal {
    /// What it is assigned to.
    pub name: String,
    /// Where it begins in the program.
    pub start: usize,
    /// On the same lines as in the program.
    pub json5: String,
    /// A value such as `Rarity.Epic`, which was read as its last part.
    pub enum_member: Option<String>,
}

/// A word, a string or a mark, with where it begins.
#[derive(Clone, Copy)]
pub struct Token<'a> {
    pub start: usize,
    pub text: &'a str,
}

fn is_word(c: char) -> bool {
    c.is_alphanumeric() || matches!(c, '_' | '$' | '.')
}

/// Only a template goes past its line, so a stray quote, as in a regular expression, spoils no other.
fn string_length(text: &str, quote: char) -> usize {
    let mut chars = text.char_indices().skip(1);
    while let Some((at, c)) = chars.next() {
        match c {
            '\\' => _ = chars.next(),
            '\n' if quote != '`' => return at,
            _ if c == quote => return at + 1,
            _ => {}
        }
    }
    text.len()
}

/// All of `text` but its spaces and comments.
pub fn tokens(text: &str) -> impl Iterator<Item = Token<'_>> {
    let mut rest = text;
    let all = std::iter::from_fn(move || {
        rest = rest.trim_start();
        let length = match rest.chars().next()? {
            _ if rest.starts_with("//") => rest.find(['\n', '\r']).unwrap_or(rest.len()),
            _ if rest.starts_with("/*") => rest[2..].find("*/").map_or(rest.len(), |at| at + 4),
            quote @ ('"' | '\'' | '`') => string_length(rest, quote),
            c if is_word(c) => rest.find(|c| !is_word(c)).unwrap_or(rest.len()),
            c => c.len_utf8(),
        };
        let token = Token { start: text.len() - rest.len(), text: &rest[..length] };
        rest = &rest[length..];
        Some(token)
    });
    all.filter(|token| !token.text.starts_with("//") && !token.text.starts_with("/*"))
}

/// A list of words may begin with "export" too, and so the rest of the line must be code.
pub fn looks_like_a_program(text: &str) -> bool {
    let first: Vec<Token> = tokens(text).take(3).collect();
    let [first, second, third] = first[..] else { return false };
    let line = text[first.start..].lines().next().unwrap_or_default();
    let is_code = line.contains(['=', '[', '{']) || line.contains(" from ");
    KEYWORDS.contains(&first.text) && line[first.text.len()..].starts_with(' ') && is_code
        || first.text.contains("use strict")
        || second.text == "=" && matches!(third.text, "[" | "{")
}

/// Those that are assigned, exported, or passed as in `new Set([…])`. Other brackets hold code.
pub fn literals(program: &str) -> impl Iterator<Item = Literal> {
    let mut tokens = tokens(program).peekable();
    let (mut previous, mut name) = ("", "");
    let mut is_declared = false;
    std::iter::from_fn(move || {
        while let Some(token) = tokens.next() {
            let before = std::mem::replace(&mut previous, token.text);
            match (before, token.text) {
                ("const" | "let" | "var" | "type", word) => (name, is_declared) = (word, true),
                ("export", "default") => name = "default",
                (word, "=") if !std::mem::take(&mut is_declared) => name = word,
                ("=" | "(" | "default" | "return", "[" | "{") => {
                    previous = "]";
                    return Some(Literal::read(name, token, &mut tokens, program));
                }
                _ => {}
            }
        }
        None
    })
}

impl Literal {
    fn read<'a>(
        name: &str,
        opening: Token,
        tokens: &mut Peekable<impl Iterator<Item = Token<'a>>>,
        program: &str,
    ) -> Self {
        let (name, start, json5) = (name.to_owned(), opening.start, opening.text.to_owned());
        let mut literal = Self { name, start, json5, enum_member: None };
        let (mut depth, mut end) = (1, start + 1);
        while depth > 0
            && let Some(token) = tokens.next()
        {
            depth += i64::from(matches!(token.text, "[" | "{"));
            depth -= i64::from(matches!(token.text, "]" | "}"));
            literal.json5.push_str(&program[end..token.start]);
            literal.push(token.text, tokens.peek().map_or("", |next| next.text));
            end = token.start + token.text.len();
        }
        literal
    }

    /// Spells as JSON5 the few constants that only JavaScript has.
    fn push(&mut self, token: &str, next: &str) {
        let is_number = token.starts_with(|c: char| c.is_ascii_digit());
        let template = token.strip_prefix('`').and_then(|text| text.strip_suffix('`'));
        let member = token.rsplit_once('.').filter(|(owner, _)| {
            owner.starts_with(char::is_uppercase) && matches!(next, "," | "]" | "}")
        });
        match (template, member) {
            (Some(text), _) if !text.contains("${") => {
                let text = text.replace("\\\"", "\"").replace('"', "\\\"").replace('\r', "");
                self.json5.extend(["\"", &text.replace('\n', "\\n\\\n"), "\""]);
            }
            (_, Some((_, last))) => {
                self.enum_member.get_or_insert_with(|| token.to_owned());
                self.json5.extend(["\"", last, "\""]);
            }
            _ if token == "undefined" => self.json5.push_str("null"),
            _ if is_number && next == ":" => self.json5.extend(["\"", token, "\""]),
            _ if is_number => self.json5.extend(token.split('_')),
            _ => self.json5.push_str(token),
        }
    }
}
