//! Mends the schemas that utoipa derives, where generated clients would stumble on them.

use serde_json::{Map, Value, json};

pub fn mend(schemas: &mut Map<String, Value>) {
    name_lists(schemas);
    name_variants(schemas, "Hint");
    schemas.values_mut().for_each(merge_flattened);
    schemas.values_mut().for_each(require_response_fields);
    schemas.sort_keys();
}

pub fn reference(name: &str) -> String {
    format!("#/components/schemas/{name}")
}

/// utoipa copies `T` into `List_T`, so a generated client would get two types for one thing.
fn name_lists(schemas: &mut Map<String, Value>) {
    let mut items = Vec::new();
    for (name, list) in schemas.iter_mut() {
        if let Some(item) = name.strip_prefix("List_") {
            let inline = std::mem::replace(
                &mut list["properties"]["items"]["items"],
                json!({"$ref": reference(item)}),
            );
            items.push((item.to_owned(), inline));
        }
    }
    for (name, inline) in items {
        schemas.entry(name).or_insert(inline);
    }
}

/// utoipa gives a tagged enum nameless members and no discriminator; generators need both.
fn name_variants(schemas: &mut Map<String, Value>, name: &str) {
    let Some(Value::Array(variants)) = schemas.get_mut(name).map(|schema| schema["oneOf"].take())
    else {
        return;
    };
    let mut mapping = Map::new();
    for variant in variants {
        let kind = variant["properties"]["kind"]["enum"][0].as_str().unwrap_or_default().to_owned();
        let (initial, rest) = kind.split_at(kind.len().min(1));
        let variant_name = format!("{}{rest}{name}", initial.to_uppercase());
        mapping.insert(kind, reference(&variant_name).into());
        schemas.insert(variant_name, variant);
    }
    schemas[name]["oneOf"] = mapping.values().map(|target| json!({"$ref": target})).collect();
    schemas[name]["discriminator"] = json!({"propertyName": "kind", "mapping": mapping});
}

/// utoipa writes a struct with a flattened field as `allOf`, which generators turn into two types.
fn merge_flattened(schema: &mut Value) {
    let Some(Value::Array(parts)) =
        schema.as_object_mut().and_then(|schema| schema.shift_remove("allOf"))
    else {
        return;
    };
    let properties = parts.iter().rev().filter_map(|part| part["properties"].as_object()).flatten();
    schema["type"] = json!("object");
    schema["properties"] =
        properties.map(|(name, property)| (name.clone(), property.clone())).collect();
}

/// A response always has every field, even a null one, but utoipa takes `Option` for "may be left
/// out". A schema with a boolean `additionalProperties` is a request or an open object, and is left
/// alone.
fn require_response_fields(schema: &mut Value) {
    if !schema.get("additionalProperties").is_some_and(Value::is_boolean)
        && let Some(Value::Object(properties)) = schema.get("properties")
    {
        schema["required"] = properties.keys().cloned().collect();
    }
}

/// Generators take a number with no `format` for 32 bits of float, which lose digits.
pub fn size_numbers(value: &mut Value) {
    let is = |name: &str| value["type"] == name || value["type"][0] == name;
    let format =
        [("number", "double"), ("integer", "int32")].into_iter().find(|(name, _)| is(name));
    match value {
        Value::Object(members) => {
            if let Some((_, format)) = format {
                members.entry("format").or_insert(format.into());
            }
            for (key, member) in members {
                if !key.starts_with("example") {
                    size_numbers(member);
                }
            }
        }
        Value::Array(items) => items.iter_mut().for_each(size_numbers),
        _ => {}
    }
}
