//! Which columns name the entries, and which tell namesakes apart.

use std::collections::HashSet;

use super::translations::split_language;
use crate::import::catalog::content::Content;
use crate::import::catalog::names::{names_from, namesakes, variety};
use crate::import::catalog::plan::{Plan, Role};
use crate::import::options::Options;
use crate::import::table::{Column, Table};
use crate::import::vocabulary::{
    GIVEN_NAME, MAKER, NAME, SUBJECT, WORK, has_word, heads_names, is_one_of, words_of,
};

const FAMILY_NAME: &str = "lastname last familyname surname nachname nom";
/// A column that tells apart the rows of one name.
const VARIANT: &str = "form forme variant variation version edition";

pub fn find(table: &Table, options: &Options, plan: &mut Plan) {
    let headed = |words: &str| table.columns.iter().position(|column| column.is_headed(words));
    if let (Some(given), Some(family), None) =
        (headed(GIVEN_NAME), headed(FAMILY_NAME), headed("name fullname"))
    {
        return plan.add(table, &[given, family], Role::Name, "by their headings");
    }
    let score = |at: usize| {
        let (weight, reason) =
            weight_of_heading(&table.columns[at].heading, headed(MAKER).is_some(), options);
        (likeness(&table.columns[at], weight, options) * 0.9_f64.powi(at as i32), at, reason)
    };
    let scored = plan.free_columns(table).into_iter().map(score);
    let (_, best, reason) = scored.max_by(|a, b| a.0.total_cmp(&b.0)).unwrap_or_default();
    plan.add(table, &[best], Role::Name, reason);

    let groups =
        if plan.merges_repeats { Vec::new() } else { namesakes(&names_from(table, &[best])) };
    let helps = |&at: &usize| groups.iter().any(|group| variety(table, at, group) > 1);
    if let Some(at) = [MAKER, VARIANT].into_iter().filter_map(headed).find(helps) {
        plan.add(table, &[at], Role::Qualifier, "added where a name repeats");
    }
}

/// The columns that `--name` gives are joined into one name. But if the first has whole names, of
/// which only a few repeat, the others are used only to tell those repeats apart.
pub fn follow_flags(table: &Table, columns: &[usize], options: &Options, plan: &mut Plan) {
    let (first, others) = (&table.columns[columns[0]], &columns[1..]);
    let is_part_of_names = |&at: &usize| {
        let other = &table.columns[at];
        let (weight, _) = weight_of_heading(&other.heading, false, options);
        [GIVEN_NAME, FAMILY_NAME].iter().any(|set| other.is_headed(set))
            || !heads_names(&first.heading) && likeness(other, weight, options) > 0.8
    };
    let repeats: usize = namesakes(&names_from(table, &columns[..1])).iter().map(Vec::len).sum();
    let has_few_repeats = (1..table.rows.len()).contains(&repeats)
        && (first.is_headed(NAME) || 2 * repeats <= table.rows.len());
    let is_joined = others.is_empty()
        || !has_few_repeats
        || first.is_headed(GIVEN_NAME)
        || others.iter().any(|at| is_part_of_names(at) || table.columns[*at].is_headed(VARIANT));
    plan.add(table, if is_joined { columns } else { &columns[..1] }, Role::Name, "as --name says");
    if !is_joined {
        plan.add(table, others, Role::Qualifier, "added where a name repeats");
    }
}

/// How strongly a heading says that its column has the names, and the reason to report.
fn weight_of_heading(heading: &str, has_maker: bool, options: &Options) -> (f64, &'static str) {
    let (heading, share) = match split_language(heading) {
        Some((stem, tag)) => (stem, if options.language().starts_with(&tag) { 0.7 } else { 0.4 }),
        None => (heading.to_owned(), 1.0),
    };
    let is_code =
        words_of(&heading).last().is_some_and(|it| is_one_of(it, "id code slug email uuid"));
    let (weight, reason) = if is_one_of(&heading, NAME) || has_maker && is_one_of(&heading, WORK) {
        (3.0, "by its heading")
    } else if is_one_of(&heading, SUBJECT) || has_word(&heading, "name") {
        (1.05, "by its heading")
    } else if is_code {
        (0.5, "the only codes that tell rows apart")
    } else {
        (1.0, "the first column that tells the rows apart")
    };
    (share * weight, reason)
}

/// How much a column looks like names, where its heading has this `weight`.
fn likeness(column: &Column, weight: f64, options: &Options) -> f64 {
    let rows = (0..column.cells.len()).step_by(column.cells.len() / 1000 + 1);
    let sample: Vec<String> = rows.map(|row| column.cells.text(row)).collect();
    let share = |count: usize| count as f64 / sample.len() as f64;
    let distinct =
        share(sample.iter().filter(|text| !text.is_empty()).collect::<HashSet<_>>().len());
    let is_code = |text: &str| {
        text.is_ascii()
            && !text.contains(' ')
            && (text.contains(|c: char| c.is_ascii_digit())
                || text.len() < 4 && !text.contains(char::is_lowercase))
    };
    let is_measure = |text: &str| {
        text.starts_with(|c: char| c.is_ascii_digit())
            && text.matches(char::is_alphabetic).count() <= 3
    };
    // Under a plain heading, A410 and 1979 are names too.
    let is_name = |text: &&String| {
        text.chars().count() <= 80
            && (weight > 2.0 && !text.is_empty()
                || text.contains(char::is_alphabetic) && !is_code(text) && !is_measure(text))
    };
    let is_addresses = Content::of(column, options).is_files_or_addresses();
    let named = if is_addresses { 0.0 } else { share(sample.iter().filter(is_name).count()) };
    weight * distinct * (0.1 + named)
}
