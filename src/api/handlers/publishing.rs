//! From a draft to players: importing into it, reviewing it, trying it and publishing it.

use actix_web::web::Path;
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use crate::api::extract::{App, Body, DraftPath, NoFields};
use crate::api::reply::{self, Reply};
use crate::api::views::Trial;
use crate::import::{Choices, ColumnUse, SampleRow};
use crate::pack::{Changes, Fault, Faults, Place};
use crate::play::{Identity, Imported, Review};

/// A fault or a warning, with its place.
#[derive(Serialize, ToSchema)]
struct Finding<'a> {
    /// Its path in the draft.
    #[schema(examples("entries.csv"))]
    file: &'a str,
    /// In a table, as a spreadsheet numbers its rows.
    row: Option<usize>,
    /// In a table, the column's heading or else its number.
    column: Option<&'a str>,
    /// In any other file, from 1.
    line: Option<usize>,
    /// What is wrong and what to do, in English.
    message: &'a str,
}

fn findings(all: &Faults) -> Vec<Finding<'_>> {
    all.each().iter().map(Finding::new).collect()
}

impl<'a> Finding<'a> {
    fn new(Fault { file, place, message }: &'a Fault) -> Self {
        let (row, column, line) = match place {
            Place::File => (None, None, None),
            Place::Line { line, .. } => (None, None, Some(*line)),
            Place::Row { row, column } => {
                (Some(*row), column.as_deref().map(|it| it.trim_matches('"')), None)
            }
        };
        Self { file, row, column, line, message }
    }
}

/// An import to try, or to make.
#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
#[schema(examples(json!({"choices": {"file": "source/beasts.xlsx", "name": "Beasts"}})))]
pub struct NewImport {
    choices: Choices,
    /// The `version` that a try has given. Only with it is the draft changed.
    apply: Option<String>,
}

/// What an import makes of a file, as far as its faults let it get.
#[derive(Serialize, ToSchema)]
struct ImportPlan<'a> {
    /// Of the draft as it was read.
    version: String,
    /// Whether the file was read as a word list.
    words: bool,
    /// The table's columns, and one for each folder of files that are named after its rows.
    headings: Vec<String>,
    /// The first five rows.
    sample: Vec<SampleRow>,
    /// What the columns are for. Correct them, and send them as a choice.
    columns: Vec<ColumnUse>,
    /// How the file was read, as `guessd import` says it.
    report: Vec<String>,
    /// The first 2,000 things that stop the import.
    faults: Vec<Finding<'a>>,
    /// The first 2,000 that do not.
    warnings: Vec<Finding<'a>>,
    changes: Changes,
}

/// What publishing a draft would come to.
#[derive(Serialize, ToSchema)]
struct DraftReview<'a> {
    /// Of the draft as it was read.
    version: &'a str,
    /// The first 2,000 things that stop its publication.
    faults: Vec<Finding<'a>>,
    /// The first 2,000 that do not. Empty while there are faults.
    warnings: Vec<Finding<'a>>,
    changes: &'a Changes,
    /// The paths of the other files that differ from what players have, such as `pack.toml`.
    other_changes: &'a [String],
    /// The paths of the pictures and sounds that nothing names. Empty while there are faults.
    unused: &'a [String],
}

/// Which preset to try.
#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
#[schema(examples(json!({"preset": "classic"})))]
pub struct NewTrial {
    /// Left out, the draft's `default_preset`.
    preset: Option<String>,
}

/// Which state of a draft to publish.
#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
#[schema(examples(json!({"version": "5f1c0e9a7b3d2468"})))]
pub struct NewPublication {
    /// The `version` of the review that you have seen.
    version: String,
}

/// Import a table or a word list
///
/// For the operator only. The file is one of the draft's own. Where the draft has a pack already, that
/// keeps its settings, presets, schedules and ids. It takes only what has changed in the table
/// since the last import, so edits that were made by hand stay.
#[utoipa::path(post, path = "/v1/drafts/{draft}/imports", tag = "drafts", params(DraftPath), request_body = NewImport,
    responses((status = 200, description = "The plan, and what it changes.", body = ImportPlan)))]
pub async fn import_into_draft(
    app: App,
    identity: Identity,
    of: Path<DraftPath>,
    Body(new): Body<NewImport>,
) -> Reply {
    let Imported { version, outcome, changes } =
        app.imports.run(identity, &of.draft, new.choices, new.apply.as_deref()).await?;
    reply::fresh(&ImportPlan {
        version,
        words: outcome.is_words,
        headings: outcome.headings,
        sample: outcome.sample,
        columns: outcome.uses,
        report: outcome.report.into_lines(),
        faults: findings(&outcome.faults),
        warnings: findings(&outcome.warnings),
        changes,
    })
}

/// Review a draft
///
/// For the operator only. It finds what `guessd check` would, and what publishing would change. The
/// first review of many pictures or sounds may take minutes; sent again, it goes on where it was.
#[utoipa::path(post, path = "/v1/drafts/{draft}/reviews", tag = "drafts", params(DraftPath),
    responses((status = 200, description = "The review.", body = DraftReview)))]
pub async fn review_draft(
    app: App,
    identity: Identity,
    of: Path<DraftPath>,
    _: Body<NoFields>,
) -> Reply {
    let Review { version, faults, warnings, changes, other_changes, unused } =
        &app.publisher.review(identity, &of.draft).await?;
    let (faults, warnings) = (findings(faults), findings(warnings));
    reply::fresh(&DraftReview { version, faults, warnings, changes, other_changes, unused })
}

/// Try a draft
///
/// For the operator only. It begins a free game on the draft as it is. No list has that revision, so only
/// whoever has the game's id can see it.
#[utoipa::path(post, path = "/v1/drafts/{draft}/trials", tag = "drafts", params(DraftPath), request_body = Option<NewTrial>,
    responses((status = 200, description = "The game.", body = Trial)))]
pub async fn try_draft(
    app: App,
    identity: Identity,
    of: Path<DraftPath>,
    Body(new): Body<NewTrial>,
) -> Reply {
    let game = app.publisher.try_out(identity, &of.draft, new.preset.as_deref()).await?;
    reply::fresh(&Trial::new(&app, game))
}

/// Publish a draft
///
/// For the operator only. It is as an upload of the draft's folder would be, but no file is sent or
/// stored again.
#[utoipa::path(post, path = "/v1/drafts/{draft}/publications", tag = "drafts", params(DraftPath), request_body = NewPublication,
    responses((status = 204, description = "Players have it.")))]
pub async fn publish_draft(
    app: App,
    identity: Identity,
    of: Path<DraftPath>,
    Body(new): Body<NewPublication>,
) -> Reply {
    reply::done(app.publisher.publish(identity, &of.draft, &new.version).await)
}
