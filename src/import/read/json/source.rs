//! Finds the data in a program, and spells it for the JSON5 parser. Nothing is run.

use std::collections::{BTreeSet, HashMap};
use std::iter::Peekable;

use super::tokens::{Token, tokens};

/// What a program may begin with.
const KEYWORDS: [&str; 8] =
    ["const", "let", "var", "export", "import", "type", "interface", "enum"];
/// The longest constant, `new Date("…") as Day`, has seven tokens.
const MAX_CONSTANT_TOKENS: usize = 7;
const MAX_COMPUTED_KEYS: usize = 100;

/// An array or an object in a program, or a string that is split into an array.
#[derive(Default)]
pub struct Literal {
    /// What it is assigned to.
    pub name: String,
    /// Where it begins in the program.
    pub start: usize,
    /// On the same lines as in the program.
    pub json5: String,
    /// A value such as `Rarity.Epic` whose enum is in another file. It was read as its last part.
    pub unknown_member: Option<String>,
    /// The keys whose values only running the program would give. They were read as null.
    pub computed: BTreeSet<String>,
}

/// A list of words may begin with "export" too, and so the rest of the line must be code.
pub fn looks_like_a_program(text: &str) -> bool {
    let first: Vec<Token> = tokens(text).take(3).collect();
    let [first, second, third] = first[..] else { return false };
    let line = text[first.start..].lines().next().unwrap_or_default();
    let is_code = line.contains(['=', '[', '{']) || line.contains(" from ");
    KEYWORDS.contains(&first.text) && line[first.text.len()..].starts_with(' ') && is_code
        || first.is_string() && first.text.contains("use strict")
        || second.text == "=" && matches!(third.text, "[" | "{")
}

struct Scanner<'a, Tokens: Iterator> {
    program: &'a str,
    tokens: Peekable<Tokens>,
    /// The value of each `Enum.Member` that has one.
    enums: HashMap<String, &'a str>,
}

/// The literals that are assigned, exported, or passed as in `new Set([…])`. Other brackets hold
/// code.
pub fn literals(program: &str) -> impl Iterator<Item = Literal> {
    let mut scanner =
        Scanner { program, tokens: tokens(program).peekable(), enums: HashMap::new() };
    let (mut previous, mut name, mut keyword) = ("", "", "");
    std::iter::from_fn(move || {
        while let Some(token) = scanner.tokens.next() {
            let mut found = None;
            match (std::mem::replace(&mut previous, token.text), token.text) {
                (word @ ("const" | "let" | "var" | "type"), declared) => {
                    (keyword, name) = (word, declared)
                }
                ("enum", declared) => scanner.read_enum(declared),
                ("export", "default") => name = "default",
                // A type holds no data, and a declared name may have its type before the `=`.
                (_, "=") if keyword == "type" => (keyword, previous) = ("", ""),
                // A `;` inside a type has ended the declaration too soon, but its name still holds.
                ("}" | "]" | ">", "=") if keyword.is_empty() => {}
                (word, "=") if keyword.is_empty() => name = word,
                (_, "=" | ";") => keyword = "",
                ("=" | "(" | "default" | "return", "[" | "{") => {
                    found = Some(scanner.read_brackets(token))
                }
                ("=" | "(" | "default", _) if token.is_string() => {
                    found = scanner.read_split(token)
                }
                _ => {}
            }
            if let Some(literal) = found {
                previous = "]";
                return Some(Literal { name: name.to_owned(), start: token.start, ..literal });
            }
        }
        None
    })
}

/// A string as JSON5 has it, unless it is a template with values in it.
fn string(token: &str) -> Option<String> {
    let Some(text) = token.strip_prefix('`').and_then(|text| text.strip_suffix('`')) else {
        return Some(token.to_owned());
    };
    let escaped = text.replace("\\\"", "\"").replace('"', "\\\"").replace('\r', "");
    (!text.contains("${")).then(|| format!("\"{}\"", escaped.replace('\n', "\\n\\\n")))
}

impl<'a, Tokens: Iterator<Item = Token<'a>>> Scanner<'a, Tokens> {
    fn skip(&mut self, text: &str) -> bool {
        self.tokens.next_if(|token| token.text == text).is_some()
    }

    fn read_enum(&mut self, name: &str) {
        let (mut member, is_open) = ("", self.skip("{"));
        while let Some(token) = self.tokens.next_if(|token| is_open && token.text != "}") {
            if token.text == "=" {
                self.enums
                    .extend(self.tokens.next().map(|it| (format!("{name}.{member}"), it.text)));
            }
            member = token.text;
        }
    }

    /// `"a b".split(" ")`. A regular expression is taken to split at spaces and commas.
    fn read_split(&mut self, text: Token) -> Option<Literal> {
        _ = self.skip(".trim") && self.skip("(") && self.skip(")");
        (self.skip(".split") && self.skip("(")).then_some(())?;
        let read = |token: Token| json5::from_str::<String>(&string(token.text)?).ok();
        let (text, separator) = (read(text)?, self.tokens.next().and_then(read));
        let mut json5 = "[".to_owned();
        let mut add = |part: &str| json5.extend([&serde_json::Value::from(part).to_string(), ","]);
        match &separator {
            Some(separator) => text.split(separator).for_each(&mut add),
            None => text.split(|c: char| c.is_whitespace() || c == ',').for_each(&mut add),
        }
        Some(Literal { json5: json5 + "]", ..Literal::default() })
    }

    fn read_brackets(&mut self, opening: Token<'a>) -> Literal {
        let mut literal = Literal { json5: opening.text.to_owned(), ..Literal::default() };
        let (mut depth, mut end, mut last, mut key) = (1, opening.end(), opening, "");
        while depth > 0
            && let Some(token) = self.tokens.next()
        {
            literal.json5.push_str(&self.program[end..token.start]);
            end = token.end();
            if last.text == ":" && !matches!(token.text, "[" | "{") {
                end = self.read_value(key, token, &mut literal);
            } else if self.tokens.peek().is_some_and(|next| next.text == ":") {
                // JSON5 has no number as a key.
                let quote =
                    if token.text.starts_with(|c: char| c.is_ascii_digit()) { "\"" } else { "" };
                literal.json5.extend([quote, token.text, quote]);
                key = token.text;
            } else {
                depth += token.depth();
                let constant = self.constant(&[token], &mut literal);
                literal.json5.push_str(constant.as_deref().unwrap_or(token.text));
            }
            last = token;
        }
        literal
    }

    /// Reads a key's value from `first` on, and gives where it ends.
    fn read_value(&mut self, key: &str, first: Token<'a>, literal: &mut Literal) -> usize {
        let (mut value, mut depth, mut end) = (vec![first], first.depth(), first.end());
        while let Some(token) =
            self.tokens.next_if(|it| depth > 0 || it.text != "," && it.depth() >= 0)
        {
            (depth, end) = (depth + token.depth(), token.end());
            value.extend((value.len() <= MAX_CONSTANT_TOKENS).then_some(token));
        }
        let constant = self.constant(&value, literal);
        if constant.is_none() && literal.computed.len() < MAX_COMPUTED_KEYS {
            literal.computed.insert(key.trim_matches(['"', '\'']).to_owned());
        }
        let constant = constant.as_deref().unwrap_or("null");
        let lines =
            self.program[first.start..end].matches('\n').skip(constant.matches('\n').count());
        literal.json5.push_str(constant);
        literal.json5.extend(lines);
        end
    }

    /// `value` as JSON5, or `None` if only running the program would give it.
    fn constant(&self, value: &[Token], literal: &mut Literal) -> Option<String> {
        let texts: Vec<&str> =
            value.iter().map(|it| it.text).take_while(|&it| it != "as").collect();
        let is_string = |text: &str| text.starts_with(['"', '\'', '`']);
        let is_number =
            |text: &str| text.trim_start_matches('.').starts_with(|c: char| c.is_ascii_digit());
        match texts[..] {
            [text] | ["require", "(", text, ")"] | ["new", "Date", "(", text, ")"]
                if is_string(text) =>
            {
                string(text)
            }
            [number, ..] | ["-" | "+", number, ..] if is_number(number) => {
                let number = texts.concat().replace('_', "");
                let is_hex = texts.len() == 1 && number.starts_with("0x");
                (is_hex || number.parse::<f64>().is_ok()).then_some(number)
            }
            [word @ ("true" | "false" | "null")] => Some(word.to_owned()),
            ["undefined" | "NaN"] => Some("null".to_owned()),
            // A minifier's true and false.
            ["!", digit @ ("0" | "1")] => Some((digit == "0").to_string()),
            [member] if member.starts_with(char::is_uppercase) => match self.enums.get(member) {
                Some(value) => string(value),
                None => {
                    let (_, last) = member.rsplit_once('.')?;
                    literal.unknown_member.get_or_insert_with(|| member.to_owned());
                    Some(format!("\"{last}\""))
                }
            },
            _ => None,
        }
    }
}
