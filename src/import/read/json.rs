//! JSON: an array of objects, also under a wrapping key; objects by name; or JSON Lines.

use std::collections::HashMap;
use std::fmt;

use serde::de::{self, Deserialize, Deserializer};

use super::grid::{Grid, GridRow, Raw, clean};
use crate::import::report::Report;
use crate::pack::{Faults, Place};
use crate::text::{either, quoted};

/// Unlike `serde_json::Value`, this keeps both values of a repeated key, and every digit of an id.
enum Node {
    Scalar(Raw),
    Array(Vec<Node>),
    Object(Vec<(String, Node)>),
}

pub fn looks_like_json(text: &str) -> bool {
    let mut marks = text.chars().filter(|c| !c.is_whitespace());
    matches!(
        (marks.next(), marks.next()),
        (Some('['), Some('{' | '[' | '"' | ']')) | (Some('{'), Some('"' | '}'))
    )
}

pub fn read(text: &str, mut grid: Grid, report: &mut Report) -> Result<Grid, Faults> {
    let values =
        serde_json::Deserializer::from_str(text).into_iter().collect::<Result<Vec<Node>, _>>();
    let mut values = values.map_err(|error| {
        let message = error.to_string();
        let reason = message.rsplit_once(" at line ").map_or(&*message, |(reason, _)| reason);
        Faults::one(
            &grid.file,
            Place::Line { line: error.line(), column: error.column() },
            format!("this is not JSON: {reason}."),
        )
    })?;
    let items = match values.len() {
        1 => items_of(values.remove(0), report).map_err(|message| grid.fault(message))?,
        _ => values,
    };

    grid.is_headed = items.iter().any(|item| matches!(item, Node::Object(_)));
    let mut columns: HashMap<String, usize> = HashMap::new();
    for (row, item) in (1..).zip(items) {
        let fault = |grid: &Grid, message: String| {
            Faults::one(&grid.file, Place::Row { row, column: None }, message)
        };
        let mut fields = Vec::new();
        match item {
            Node::Object(_) => flatten(String::new(), item, &mut fields),
            Node::Scalar(cell) if cell.is_empty() => {}
            _ if grid.is_headed => {
                return Err(fault(&grid, "this is not an object, as the others are.".into()));
            }
            Node::Array(cells) => fields.extend(
                (0..).zip(cells).map(|(at, cell): (usize, _)| (at.to_string(), cell_of(cell))),
            ),
            Node::Scalar(cell) => fields.push(("0".to_owned(), cell)),
        }
        for (key, cell) in fields {
            let next = columns.len();
            let column = columns
                .get(&key)
                .copied()
                .unwrap_or_else(|| *columns.entry(key.clone()).or_insert(next));
            let earlier = grid
                .rows
                .last()
                .filter(|last| last.number == row)
                .and_then(|last| last.cells.get(column));
            if earlier.is_some_and(|earlier| !earlier.is_empty() && *earlier != cell) {
                return Err(fault(
                    &grid,
                    format!("the key {} has two values. Remove one.", quoted(&key)),
                ));
            }
            if !cell.is_empty() {
                grid.set(row, column, cell)?;
            }
        }
    }
    if grid.is_headed {
        let mut cells = vec![Raw::default(); columns.len()];
        columns.into_iter().for_each(|(key, column)| cells[column] = Raw::from_text(&key));
        grid.rows.insert(0, GridRow { number: 0, cells });
    }
    Ok(grid)
}

fn are_objects<'a>(mut nodes: impl ExactSizeIterator<Item = &'a Node>) -> bool {
    nodes.len() > 0 && nodes.all(|node| matches!(node, Node::Object(_)))
}

/// Whether `node` is, or wraps, many rows.
fn holds_rows(node: &Node) -> bool {
    match node {
        Node::Array(items) => items.iter().any(|item| !matches!(item, Node::Scalar(_))),
        Node::Object(fields) => {
            is_keyed(fields) || fields.iter().any(|(_, value)| holds_rows(value))
        }
        Node::Scalar(_) => false,
    }
}

/// Whether these are rows under their names, which shows in their having the same keys.
fn is_keyed(fields: &[(String, Node)]) -> bool {
    let first_key = |node: &Node| {
        if let Node::Object(row) = node { row.first().map(|(key, _)| key.clone()) } else { None }
    };
    let has = |node: &Node, key: &str| matches!(node, Node::Object(row) if row.iter().any(|(other, _)| other == key));
    fields.len() > 1
        && are_objects(fields.iter().map(|(_, value)| value))
        && first_key(&fields[0].1).is_some_and(|key| {
            2 * fields.iter().filter(|(_, row)| has(row, &key)).count() > fields.len()
        })
}

/// As pandas writes a table: each column an array, or an object whose keys are row numbers.
fn is_by_column(fields: &[(String, Node)]) -> bool {
    let length = |column: &Node| match column {
        Node::Array(cells) if cells.iter().all(|cell| matches!(cell, Node::Scalar(_))) => {
            Some(cells.len())
        }
        Node::Object(cells)
            if (0..).zip(cells).all(|(at, (key, _)): (u32, _)| {
                key.parse::<u32>().is_ok_and(|row| at > 0 || row < 1000)
            }) =>
        {
            Some(cells.len())
        }
        _ => None,
    };
    fields.len() > 1
        && length(&fields[0].1).is_some_and(|rows| {
            rows > 1 && fields.iter().all(|(_, column)| length(column) == Some(rows))
        })
}

fn transpose(columns: Vec<(String, Node)>) -> Vec<Node> {
    let mut rows: std::collections::BTreeMap<usize, Vec<(String, Node)>> = Default::default();
    for (heading, column) in columns {
        let cells: Vec<(usize, Node)> = match column {
            Node::Object(cells) => {
                cells.into_iter().map(|(row, cell)| (row.parse().unwrap_or(0), cell)).collect()
            }
            Node::Array(cells) => cells.into_iter().enumerate().collect(),
            Node::Scalar(_) => Vec::new(),
        };
        cells
            .into_iter()
            .for_each(|(row, cell)| rows.entry(row).or_default().push((heading.clone(), cell)));
    }
    rows.into_values().map(Node::Object).collect()
}

fn items_of(node: Node, report: &mut Report) -> Result<Vec<Node>, String> {
    let fields = match node {
        Node::Array(items) => return Ok(items),
        Node::Scalar(_) => return Err("this is one value. Give an array of objects.".into()),
        Node::Object(fields) => fields,
    };
    if is_by_column(&fields) {
        report.say("  Each key is a column.");
        return Ok(transpose(fields));
    }
    if is_keyed(&fields) {
        report.say("  Each object's own key is the column \"key\".");
        let with_key = |(key, row)| {
            Node::Object(vec![
                ("key".to_owned(), Node::Scalar(Raw::Text(key))),
                (String::new(), row),
            ])
        };
        return Ok(fields.into_iter().map(with_key).collect());
    }
    let is_only_list = |value: &Node| fields.len() == 1 && matches!(value, Node::Array(_));
    let holders: Vec<usize> = (0..fields.len())
        .filter(|&at| holds_rows(&fields[at].1) || is_only_list(&fields[at].1))
        .collect();
    // An array of one object beside the rows is a note about them.
    let is_many = |&at: &usize| !matches!(&fields[at].1, Node::Array(items) if items.len() < 2);
    let holders = if holders.iter().any(is_many) {
        holders.into_iter().filter(is_many).collect()
    } else {
        holders
    };
    match holders[..] {
        [] => Ok(vec![Node::Object(fields)]),
        [only] => {
            let (key, value) = { fields }.swap_remove(only);
            report.say(format!("  The rows are under the key {}.", quoted(&key)));
            items_of(value, report)
        }
        _ => Err(format!(
            "the rows could be under {}. Keep only one.",
            either(holders.iter().map(|&at| quoted(&fields[at].0)))
        )),
    }
}

/// `{"stats": {"hp": 1}}` gives the column `stats.hp`.
fn flatten(path: String, node: Node, fields: &mut Vec<(String, Raw)>) {
    let Node::Object(members) = node else { return fields.push((path, cell_of(node))) };
    for (key, value) in members {
        flatten(if path.is_empty() { key } else { format!("{path}.{key}") }, value, fields);
    }
}

fn cell_of(node: Node) -> Raw {
    match node {
        Node::Scalar(cell) => cell,
        Node::Array(items) => {
            let items: Vec<String> = items
                .into_iter()
                .map(|item| clean(&cell_of(item).text()))
                .filter(|item| !item.is_empty())
                .collect();
            if items.is_empty() { Raw::default() } else { Raw::List(items) }
        }
        Node::Object(members) => {
            let members =
                members.into_iter().map(|(key, value)| format!("{key}: {}", cell_of(value).text()));
            Raw::from_text(&members.collect::<Vec<_>>().join(", "))
        }
    }
}

impl<'de> Deserialize<'de> for Node {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(Visitor)
    }
}

struct Visitor;

fn whole(number: i128) -> Node {
    Node::Scalar(if number.abs() < 1 << 53 {
        Raw::Number(number as f64)
    } else {
        Raw::Text(number.to_string())
    })
}

impl<'de> de::Visitor<'de> for Visitor {
    type Value = Node;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("any JSON value")
    }

    fn visit_unit<E>(self) -> Result<Node, E> {
        Ok(Node::Scalar(Raw::default()))
    }

    fn visit_bool<E>(self, value: bool) -> Result<Node, E> {
        Ok(Node::Scalar(Raw::Text(value.to_string())))
    }

    fn visit_i64<E>(self, value: i64) -> Result<Node, E> {
        Ok(whole(value.into()))
    }

    fn visit_u64<E>(self, value: u64) -> Result<Node, E> {
        Ok(whole(value.into()))
    }

    fn visit_f64<E>(self, value: f64) -> Result<Node, E> {
        Ok(Node::Scalar(Raw::Number(value)))
    }

    fn visit_str<E>(self, text: &str) -> Result<Node, E> {
        Ok(Node::Scalar(Raw::from_text(&text.replace('\0', " "))))
    }

    fn visit_seq<A: de::SeqAccess<'de>>(self, items: A) -> Result<Node, A::Error> {
        Vec::deserialize(de::value::SeqAccessDeserializer::new(items)).map(Node::Array)
    }

    fn visit_map<A: de::MapAccess<'de>>(self, mut members: A) -> Result<Node, A::Error> {
        std::iter::from_fn(|| members.next_entry().transpose())
            .collect::<Result<_, _>>()
            .map(Node::Object)
    }
}
