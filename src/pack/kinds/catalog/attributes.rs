//! A catalog's `attributes`.

use std::collections::HashSet;

use crate::pack::fields::Fields;
use crate::rules::{Attribute, AttributeType};
use crate::text::{caseless, is_mark, nfc, quoted};

/// Rules name an attribute by a byte.
const MAX_ATTRIBUTES: usize = 250;

pub struct Declared {
    pub typed: Vec<Attribute>,
    /// Keys whose type could not be read, so that their columns cannot be checked.
    pub untyped: Vec<String>,
}

/// `keys` are those that attributes and clues have taken so far, without case.
pub fn read_key(fields: &mut Fields, keys: &mut HashSet<String>) -> Option<String> {
    let key: String = fields.required("key")?;
    let is_new = keys.insert(caseless(&key));
    if key.is_empty() || !key.chars().all(|c| c.is_alphanumeric() || is_mark(c) || c == '_') {
        fields.fault("key", "a key is made of letters, digits and `_`, such as \"release_year\".");
    } else if !is_new {
        fields.fault("key", format!("there is already an attribute or a clue {}.", quoted(&key)));
    }
    is_new.then_some(key)
}

pub fn read(root: &mut Fields, keys: &mut HashSet<String>) -> Declared {
    let mut declared = Declared { typed: Vec::new(), untyped: Vec::new() };
    // Without presets, a game has nothing else to give hints on.
    let is_required = !root.has("presets");
    for mut fields in root.tables("attributes", is_required, MAX_ATTRIBUTES) {
        let key = read_key(&mut fields, keys);
        let value_type = fields.required("type");
        let (label, unit) = (fields.text("label"), fields.text("unit"));
        let near = read_near(&mut fields, value_type);
        let scale = read_scale(&mut fields, value_type);
        fields.finish();

        let Some(key) = key else { continue };
        let label = label.unwrap_or_else(|| key.clone());
        match value_type {
            Some(value_type) => {
                declared.typed.push(Attribute { key, label, value_type, unit, near, scale })
            }
            None => declared.untyped.push(key),
        }
    }
    declared
}

fn read_near(fields: &mut Fields, value_type: Option<AttributeType>) -> Option<f64> {
    let near: f64 = fields.optional("near")?;
    if let Some(unordered @ (AttributeType::Text | AttributeType::List)) = value_type {
        fields.fault(
            "near",
            format!("`near` is for a number, a date or a scale, not a {unordered}."),
        );
    } else if !(near.is_finite() && near >= 0.0) {
        fields.fault("near", "`near` must be 0 or more.");
    }
    Some(near)
}

fn read_scale(fields: &mut Fields, value_type: Option<AttributeType>) -> Option<Vec<String>> {
    let is_scale = value_type == Some(AttributeType::Scale);
    let steps: Vec<String> =
        if is_scale { fields.required("scale") } else { fields.optional("scale") }?;
    let steps: Vec<String> = steps.iter().map(|step| nfc(step.trim()).into_owned()).collect();
    let mut seen = HashSet::new();
    if value_type.is_some() && !is_scale {
        fields.fault("scale", "`scale` needs `type = \"scale\"`.");
    } else if steps.is_empty() || steps.iter().any(String::is_empty) {
        fields.fault("scale", "`scale` lists its steps from lowest to highest, and none is blank.");
    } else if let Some(twice) = steps.iter().find(|step| !seen.insert(caseless(step))) {
        fields.fault("scale", format!("`scale` lists {} twice.", quoted(twice)));
    }
    Some(steps)
}
