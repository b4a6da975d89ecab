//! Makes clues of the columns of sounds, pictures and prose that no flag names.

use crate::import::catalog::content::{Content, is_link};
use crate::import::catalog::plan::{Decision, Plan, Role};
use crate::import::options::Options;
use crate::import::table::Table;
use crate::import::vocabulary::{NOTES, has_word};

/// Each column of sounds, pictures or prose becomes a preset.
pub fn make_clues(table: &Table, options: &Options, plan: &mut Plan) {
    let unused = |it: &&mut Decision| matches!(it.role, Role::LeftOut | Role::Image | Role::Title);
    for decision in plan.decisions.iter_mut().filter(unused) {
        make_clue(table, options, decision, "since no column is fit for hints");
    }
}

/// Makes clues unasked, for a person who sees the plan and can take them out again. The entries'
/// image becomes a clue too, unless it is headed as an icon, or another column has pictures. A
/// column with links never does.
pub fn offer_clues(table: &Table, options: &Options, plan: &mut Plan) {
    let column = |it: &Decision| &table.columns[it.columns[0]];
    let has_links = |it: &Decision| column(it).cells.texts().any(|text| is_link(&text));
    let is_pictures = |it: &&Decision| Content::of(column(it), options) == Content::Pictures;
    let has_more_pictures = plan.decisions.iter().filter(is_pictures).count() > 1;
    for decision in plan.decisions.iter_mut().filter(|it| !has_links(it)) {
        let is_icon = has_more_pictures || has_word(&decision.label, "icon icons avatar avatars");
        if decision.role == Role::LeftOut || decision.role == Role::Image && !is_icon {
            make_clue(table, options, decision, "");
        }
    }
}

fn make_clue(table: &Table, options: &Options, decision: &mut Decision, reason: &str) {
    let column = &table.columns[decision.columns[0]];
    let content = Content::of(column, options);
    let is_public_prose = content == Content::Prose && !column.is_headed(NOTES);
    if is_public_prose || matches!(content, Content::Sounds | Content::Pictures) {
        decision.role =
            Role::Clue { preset: decision.label.clone(), growth: content.usual_growth() };
        reason.clone_into(&mut decision.reason);
    }
}
