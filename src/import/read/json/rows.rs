//! A document's records as rows of a grid.

use std::collections::HashMap;

use super::document::{Document, Node, Shape};
use super::layout::{KEY_COLUMN, Layout, headings_and_rows};
use super::nested::{GEOMETRY, Lists, cell_of, envelope, point_of};
use super::records::{self, Records, Wanted};
use crate::import::options::Options;
use crate::import::read::cell::Raw;
use crate::import::read::grid::{Grid, MAX_COLUMNS};
use crate::import::report::{Report, list_some};
use crate::pack::{Faults, Place};
use crate::text::{caseless, quoted};

/// In place of `KEY_COLUMN`, where the rows have a `key` of their own.
const OUTER_KEY_COLUMN: &str = "outer key";
/// The keys of a table that comes by column.
const INDEX_COLUMN: &str = "index";
/// Where the rows of several tables are joined, the key of each row's table.
const GROUP_COLUMN: &str = "Group";

pub fn read(
    document: &Document,
    wanted: Wanted,
    mut grid: Grid,
    options: &Options,
    report: &mut Report,
) -> Result<Grid, Faults> {
    let found = records::find(document, wanted, options, report);
    let found = found.map_err(|message| grid.fault(message))?;
    let mut rows = GridBuilder {
        grid: &mut grid,
        columns: HashMap::new(),
        cells: vec![],
        number: 1,
        group: None,
    };
    for Records { node, layout, path } in found {
        rows.group =
            path.rsplit(['.', '/']).next().filter(|_| wanted.paths.len() > 1).map(Raw::from_text);
        match layout {
            Layout::Rows if node.values().any(|row| row.shape() == Shape::Object) => {
                rows.objects(node.values(), options, report)
            }
            Layout::Rows | Layout::Groups => rows.arrays(node),
            Layout::OneRow => rows.objects([node].into_iter(), options, report),
            Layout::KeyedRows => rows.keyed(node, options, report),
            Layout::Tables => rows.tables(node, options, report),
            Layout::HeadedRows => rows.headed(node),
            Layout::Columns => rows.columns(node, report),
        }?;
    }
    let mut headings = vec![Raw::default(); rows.columns.len()];
    rows.columns.into_iter().for_each(|(heading, at)| headings[at] = Raw::from_text(&heading));
    grid.headings = Some(headings).filter(|headings| !headings.is_empty());
    Ok(grid)
}

/// Fills a grid whose columns are found as their keys come.
struct GridBuilder<'a> {
    grid: &'a mut Grid,
    columns: HashMap<String, usize>,
    /// The row in hand, and its number.
    cells: Vec<Raw>,
    number: usize,
    group: Option<Raw>,
}

fn find_lists<'a>(
    rows: impl Iterator<Item = Node<'a>>,
    options: &Options,
    report: &mut Report,
) -> Lists {
    let lists = Lists::find(rows, options);
    let paths = lists.outermost();
    if !paths.is_empty() {
        let paths = list_some(paths.into_iter().map(quoted));
        report.say(format!("  Each of these objects is read as one list: {paths}."));
    }
    lists
}

/// Whether each of the rows under `node`'s keys has its key in a field as well.
fn repeats_its_keys(node: Node) -> bool {
    node.members().all(|(key, row)| {
        let key = caseless(&key);
        row.shape() == Shape::Object && row.values().any(|it| caseless(&it.cell().text()) == key)
    })
}

impl GridBuilder<'_> {
    fn fault(&self, message: String) -> Faults {
        Faults::one(&self.grid.file, Place::Row { row: self.number, column: None }, message)
    }

    fn put(&mut self, heading: String, cell: Raw) -> Result<(), Faults> {
        let next = self.columns.len();
        let column = self.columns.get(&heading).copied().unwrap_or(next);
        match self.cells.get(column) {
            _ if column == MAX_COLUMNS => return Err(self.grid.too_wide(self.number)),
            Some(earlier) if !earlier.is_empty() && *earlier != cell => {
                let key = quoted(&heading);
                return Err(self.fault(format!("the key {key} has two values. Remove one.")));
            }
            _ if cell.is_empty() => {}
            _ => {
                self.cells.resize(self.cells.len().max(column + 1), Raw::default());
                self.cells[column] = cell;
            }
        }
        self.columns.insert(heading, column);
        Ok(())
    }

    fn end_row(&mut self) -> Result<(), Faults> {
        self.group.clone().map(|group| self.put(GROUP_COLUMN.into(), group)).transpose()?;
        self.number += 1;
        self.grid.push(self.number - 1, self.cells.drain(..))
    }

    /// Rows that are arrays or single values, and so have no headings.
    fn arrays(&mut self, node: Node) -> Result<(), Faults> {
        for row in node.values() {
            match row.shape() {
                Shape::Scalar => self.grid.push(self.number, [row.cell()])?,
                _ => self.grid.push(self.number, row.values().map(cell_of))?,
            }
            self.number += 1;
        }
        Ok(())
    }

    fn tables(&mut self, node: Node, options: &Options, report: &mut Report) -> Result<(), Faults> {
        report.say(format!("  The tables under all keys are joined. Each row has its table's key in the column \"{GROUP_COLUMN}\"."));
        for (nth, (key, table)) in node.members().enumerate() {
            // The first table's remarks hold for the others.
            let report = if nth == 0 { &mut *report } else { &mut Report::default() };
            self.group = Some(Raw::from_text(&key));
            match table.shape() {
                Shape::Object => self.keyed(table, options, report)?,
                _ => self.objects(table.values(), options, report)?,
            }
        }
        Ok(())
    }

    fn headed(&mut self, node: Node) -> Result<(), Faults> {
        let Some((headings, rows)) = headings_and_rows(node) else { return Ok(()) };
        let index = node.members().find(|(key, _)| key == INDEX_COLUMN);
        let mut index = index.into_iter().flat_map(|(_, index)| index.values()).map(Node::cell);
        for row in rows.values() {
            // Numbers there only count the rows.
            if let Some(label @ Raw::Text(_)) = index.next() {
                self.put(INDEX_COLUMN.into(), label)?;
            }
            for (heading, value) in headings.values().zip(row.values()) {
                self.put(cell_of(heading).into_text(), cell_of(value))?;
            }
            self.end_row()?;
        }
        Ok(())
    }

    fn objects<'a>(
        &mut self,
        rows: impl Iterator<Item = Node<'a>> + Clone,
        options: &Options,
        report: &mut Report,
    ) -> Result<(), Faults> {
        let inner = envelope(rows.clone(), options);
        if let Some(key) = &inner {
            report.say(format!("  Each row's fields are under {}, and all else but a GeoJSON point is left out. To use that too, name every column by its whole path.", quoted(key)));
        }
        let open = |row: Node<'a>| {
            let fields =
                inner.as_ref().and_then(|inner| row.members().find(|(key, _)| key == inner));
            fields.map_or(row, |(_, fields)| fields)
        };
        let lists = find_lists(rows.clone().map(open), options, report);
        for (whole, row) in rows.map(|row| (row, open(row))) {
            if row.shape() != Shape::Object && (row.size() > 1 || !row.cell().is_empty()) {
                return Err(self.fault("this is not an object, as the others are.".into()));
            }
            lists.flatten("", row, &mut |heading, cell| self.put(heading, cell))?;
            if let Some(point) = point_of(whole).filter(|_| inner.is_some()) {
                self.put(GEOMETRY.into(), point)?;
            }
            self.end_row()?;
        }
        Ok(())
    }

    fn keyed(&mut self, node: Node, options: &Options, report: &mut Report) -> Result<(), Faults> {
        let is_own_key = |(key, _): (String, Node)| key.eq_ignore_ascii_case(KEY_COLUMN);
        let has_own_key = node.values().flat_map(Node::members).any(is_own_key);
        let heading = if has_own_key { OUTER_KEY_COLUMN } else { KEY_COLUMN };
        let is_named = options.named_columns().any(|name| caseless(name) == heading);
        let heading = Some(heading).filter(|_| is_named || !repeats_its_keys(node));
        if let Some(heading) = heading {
            report.say(format!("  Each key begins a row, in the column \"{heading}\"."));
        }
        let length = node.values().next().map(|first| first.values().count());
        let is_even = node.values().all(|row| Some(row.values().count()) == length);
        let lists = find_lists(node.values(), options, report);
        for (key, row) in node.members() {
            heading.map(|heading| self.put(heading.into(), Raw::Text(key))).transpose()?;
            match row.shape() {
                Shape::Object => lists.flatten("", row, &mut |key, cell| self.put(key, cell))?,
                Shape::Array if is_even => {
                    for (number, value) in (2..).zip(row.values()) {
                        self.put(format!("Column {number}"), cell_of(value))?;
                    }
                }
                _ => self.put("value".into(), cell_of(row))?,
            }
            self.end_row()?;
        }
        Ok(())
    }

    fn columns(&mut self, node: Node, report: &mut Report) -> Result<(), Faults> {
        report.say(format!(
            "  Each key is a column. If the keys name the entries, give --name {KEY_COLUMN}."
        ));
        let columns = node.members().take(MAX_COLUMNS + 1);
        let mut columns: Vec<_> = columns.map(|(key, column)| (key, column.values())).collect();
        for (index, _) in node.values().take(1).flat_map(Node::members) {
            if index.parse::<u64>().is_err() {
                self.put(INDEX_COLUMN.into(), Raw::Text(index))?;
            }
            for (heading, cells) in &mut columns {
                self.put(heading.clone(), cells.next().map(cell_of).unwrap_or_default())?;
            }
            self.end_row()?;
        }
        Ok(())
    }
}
