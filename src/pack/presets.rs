//! The `presets` and `default_preset` of `pack.toml`.

use super::fields::Fields;
use super::findings::Findings;
use super::folder::Folder;
use super::id::{ID_RULE, is_id};
use super::{icon, schedule};
use crate::rules::{Allowed, ClueRule, Content, Filter, Kind, Preset, Puzzle, RuleChanges, Rules};
use crate::text::{either, quoted};

const MAX_PRESETS: usize = 100;
/// For a preset's description, and for every translated description.
pub const MAX_DESCRIPTION_CHARS: usize = 2000;

/// Faults in the content can leave it without its clues, its locations or all its words. A rule that
/// fails only for lack of those is not reported too.
pub fn read(
    root: &mut Fields,
    folder: &Folder,
    content: &Content,
    found: &mut Findings,
) -> Vec<Preset> {
    let (kind, content_has_faults) = (&*content.kind(), !found.faults.is_empty());
    let mut presets: Vec<Preset> = Vec::new();
    let needs_presets = root.has("presets") && kind.attributes().is_some_and(<[_]>::is_empty);
    for mut fields in root.tables("presets", needs_presets, MAX_PRESETS) {
        let id: Option<String> = fields.required("id");
        match &id {
            Some(id) if !is_id(id) => {
                fields.fault("id", format!("a preset's id must be {ID_RULE}."))
            }
            Some(id) if presets.iter().any(|preset| preset.id == *id) => {
                fields.fault("id", format!("there is already a preset {}.", quoted(id)));
            }
            _ => {}
        }
        let id = id.unwrap_or_default();
        let name = fields.text("name").unwrap_or_else(|| id.clone());
        let description = fields.short_text("description", MAX_DESCRIPTION_CHARS);
        let icon = icon::read(&mut fields, content, &mut found.media);
        let is_daily_only = fields.optional("daily_only").unwrap_or(false);
        let mut given = fields.table("rules");
        let read_rules = |given: &mut Fields| given.read_as(&RuleChanges::names());
        let changes: RuleChanges = given.as_mut().map(read_rules).unwrap_or_default();
        let rules = kind.default_rules().changed(&changes, kind);
        let sound_rules = rules.as_ref().ok().filter(|_| !content_has_faults).cloned();
        let puzzle = sound_rules.map(|rules| Puzzle::new(content.kind(), rules));
        let schedule = schedule::read(&mut fields, folder, puzzle.as_ref(), &mut found.faults);
        let rules = rules.unwrap_or_else(|refusal| {
            let rule = refusal.field.as_deref().unwrap_or_default();
            let rule = rule.trim_start_matches("/rules/");
            let may_be_sound = match rule {
                "clues" | "pool" | "distance" => true,
                "length" | "boards" => kind.lengths().is_some_and(<[_]>::is_empty),
                _ => false,
            };
            let has_lost_clues =
                changes.clues.is_none() && given.as_ref().is_some_and(|it| it.has("clues"));
            if !(content_has_faults && may_be_sound || has_lost_clues && rule == "attributes") {
                given.as_ref().unwrap_or(&fields).fault(rule, &refusal.detail);
            }
            kind.default_rules()
        });
        if is_daily_only && rules.adversary {
            fields.fault(
                "daily_only",
                "a preset with `adversary` has no dailies, so nobody could play it.",
            );
        }
        given.into_iter().for_each(Fields::finish);
        fields.finish();
        presets.push(Preset { id, name, rules, description, icon, is_daily_only, schedule });
    }
    if presets.is_empty() {
        presets.push(Preset::plain("classic".into(), "Classic".into(), kind.default_rules()));
    }
    presets
}

/// The position of `default_preset`, or of the first.
pub fn read_default(root: &mut Fields, presets: &[Preset]) -> u8 {
    let Some(id) = root.text("default_preset") else { return 0 };
    let position = presets.iter().position(|preset| preset.id == id);
    if position.is_none() {
        let ids = either(presets.iter().map(|preset| &preset.id));
        root.fault("default_preset", format!("there is no preset {}. Use {ids}.", quoted(&id)));
    }
    position.unwrap_or(0) as u8
}

/// What is allowed, and most likely a mistake.
pub fn warnings(presets: &[Preset], kind: &dyn Kind) -> Vec<String> {
    let unmatched = presets.iter().flat_map(|preset| unmatched_in_pool(preset, kind));
    unmatched
        .chain(presets.iter().flat_map(unwinnable))
        .chain(presets.iter().flat_map(unreached))
        .collect()
}

fn unwinnable(
    Preset { id, rules: Rules { boards, max_guesses, .. }, .. }: &Preset,
) -> Option<String> {
    let id = quoted(id);
    (max_guesses < boards).then(|| {
        format!("{id} cannot be won: it has {boards} boards, and a `max_guesses` of {max_guesses}.")
    })
}

fn unreached(Preset { id, rules, .. }: &Preset) -> Option<String> {
    let (id, turns) = (quoted(id), rules.max_guesses);
    let has_late_steps = |rule: &ClueRule| {
        let given = rule.steps.map_or(rule.clip_millis.len(), usize::from);
        given > 0 && usize::from(rule.after) + given > usize::from(turns)
    };
    if !rules.gives_hints() && rules.clues.iter().all(|rule| rule.after >= turns) {
        return Some(format!("{id} gives no hint and opens no clue within its {turns} guesses."));
    }
    let late = format!("{id} has a clue with more steps than its {turns} guesses reach.");
    rules.clues.iter().any(has_late_steps).then_some(late)
}

/// A mistyped value among others would shrink a pool unnoticed.
fn unmatched_in_pool(Preset { id, rules, .. }: &Preset, kind: &dyn Kind) -> Vec<String> {
    let mut warnings = Vec::new();
    for &Filter { attribute, ref allowed } in &rules.pool {
        let Allowed::OneOf(values) = allowed else { continue };
        for value in values {
            let pool = vec![Filter { attribute, allowed: Allowed::OneOf(vec![value.clone()]) }];
            if kind.secret_count(&Rules { pool, ..kind.default_rules() }) == 0 {
                let value = quoted(&value.in_words(None).unwrap_or_default());
                warnings
                    .push(format!("no entry has {value}, which the pool of {} lists.", quoted(id)));
            }
        }
    }
    warnings
}
