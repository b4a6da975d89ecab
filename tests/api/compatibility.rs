//! The spec keeps every promise of the released one, so that clients generated from it still work.

mod self_test;

use std::collections::{BTreeMap, BTreeSet};

use serde_json::{Value, json};

use crate::support::{Server, text};

const RELEASED: &str = include_str!("../fixtures/openapi-1.json");
const SCHEMAS: &str = "#/components/schemas/";
/// The one enum that may grow.
const ERROR_CODES: &str = "ErrorCode";

#[derive(Clone, Copy, PartialEq)]
enum Side {
    Request,
    Response,
}

fn members(object: &Value) -> impl Iterator<Item = (&String, &Value)> {
    object.as_object().into_iter().flatten()
}

fn list(array: &Value) -> &[Value] {
    array.as_array().map_or(&[], Vec::as_slice)
}

/// What a value may be: each type's or named schema's name, with the schema that says more.
fn alternatives(schema: &Value) -> BTreeMap<&str, &Value> {
    match (schema.get("anyOf").unwrap_or(&schema["oneOf"]), &schema["$ref"], &schema["type"]) {
        (Value::Array(schemas), ..) => schemas.iter().flat_map(alternatives).collect(),
        (_, Value::String(name), _) | (.., Value::String(name)) => [(&**name, schema)].into(),
        (.., Value::Array(names)) => names.iter().map(|name| (text(name), schema)).collect(),
        _ => [("anything", schema)].into(),
    }
}

/// Every way in which `new` breaks a client of `old`.
fn breaks(old: &Value, new: &Value) -> BTreeSet<String> {
    let mut check = Check { old, new, breaks: BTreeSet::new() };
    check.kept("schemas", &old["components"]["schemas"], &new["components"]["schemas"]);
    let schemes = [old, new].map(|spec| &spec["components"]["securitySchemes"]);
    for (name, old, new) in check.kept("credentials", schemes[0], schemes[1]) {
        check.same(name, &["type", "scheme", "in", "name"], old, new);
    }
    for (path, old, new) in check.kept("paths", &old["paths"], &new["paths"]) {
        for (method, old, new) in check.kept(path, old, new) {
            check.operation(&format!("{method} {path}"), old, new);
        }
    }
    check.breaks
}

struct Check<'a> {
    old: &'a Value,
    new: &'a Value,
    breaks: BTreeSet<String>,
}

impl Check<'_> {
    fn require(&mut self, holds: bool, at: &str, otherwise: &str) {
        self.breaks.extend((!holds).then(|| format!("{at}: {otherwise}")));
    }

    fn same(&mut self, at: &str, keys: &[&str], old: &Value, new: &Value) {
        for key in keys {
            self.require(old[key] == new[key], at, &format!("{key} changed"));
        }
    }

    /// Requires each member of `old` in `new`, and pairs them up.
    fn kept<'v>(
        &mut self,
        at: &str,
        old: &'v Value,
        new: &'v Value,
    ) -> Vec<(&'v String, &'v Value, &'v Value)> {
        for (name, _) in members(old) {
            self.require(new.get(name).is_some(), at, &format!("lost {name}"));
        }
        members(old).filter_map(|(name, old)| Some((name, old, new.get(name)?))).collect()
    }

    /// A request may not need more than it did, nor a response promise less.
    fn required(&mut self, at: &str, side: Side, was: bool, is: bool) {
        match side {
            Side::Request => self.require(was || !is, at, "is now required"),
            Side::Response => self.require(is || !was, at, "is now optional"),
        }
    }

    fn operation(&mut self, at: &str, old: &Value, new: &Value) {
        self.same(at, &["operationId"], old, new);
        let callers = |operation: &Value| match list(&operation["security"]) {
            [] => vec![json!({})],
            callers => callers.to_vec(),
        };
        for caller in callers(old) {
            self.require(callers(new).contains(&caller), at, &format!("lost caller {caller}"));
        }

        let inputs = |operation: &Value| -> Value {
            let name = |input: &Value| format!("{} {}", text(&input["in"]), text(&input["name"]));
            let parameters = list(&operation["parameters"]).iter();
            let body = operation.get("requestBody").map(|body| ("body".to_owned(), body.clone()));
            parameters.map(|input| (name(input), input.clone())).chain(body).collect()
        };
        self.parts(at, Side::Request, &inputs(old), &inputs(new));
        for (status, old, new) in self.kept(at, &old["responses"], &new["responses"]) {
            let at = &format!("{at} {status}");
            self.content(at, Side::Response, old, new);
            self.parts(at, Side::Response, &old["headers"], &new["headers"]);
        }
    }

    /// Parameters, bodies or headers, by name.
    fn parts(&mut self, at: &str, side: Side, old: &Value, new: &Value) {
        for (name, new) in members(new) {
            let [was, is] = [&old[name], new].map(|part| part["required"] == true);
            self.required(&format!("{at} {name}"), side, was, is);
        }
        for (name, old, new) in self.kept(at, old, new) {
            let at = &format!("{at} {name}");
            self.schema(at, side, &old["schema"], &new["schema"]);
            self.content(at, side, old, new);
        }
    }

    fn content(&mut self, at: &str, side: Side, old: &Value, new: &Value) {
        for (_, old, new) in self.kept(at, &old["content"], &new["content"]) {
            self.schema(at, side, &old["schema"], &new["schema"]);
        }
    }

    fn schema(&mut self, at: &str, side: Side, old: &Value, new: &Value) {
        self.same(at, &["discriminator"], old, new);
        let (old, new) = (alternatives(old), alternatives(new));
        for name in new.keys().filter(|name| !old.contains_key(*name)) {
            let is_harmless = side == Side::Request && *name == "null";
            self.require(is_harmless, at, &format!("may now be {name}"));
        }
        for (name, old) in old {
            match (new.get(name), name.strip_prefix(SCHEMAS)) {
                (None, _) => self.require(false, at, &format!("may no longer be {name}")),
                (Some(_), Some(name)) => {
                    let [old, new] =
                        [self.old, self.new].map(|spec| &spec["components"]["schemas"][name]);
                    self.schema(name, side, old, new);
                }
                (Some(new), None) => {
                    self.values(at, side, old, new);
                    self.children(at, side, old, new);
                }
            }
        }
    }

    fn values(&mut self, at: &str, side: Side, old: &Value, new: &Value) {
        let (was, is) = (list(&old["enum"]), list(&new["enum"]));
        for value in was {
            self.require(is.contains(value), at, &format!("lost {value}"));
        }
        for value in is.iter().filter(|_| at != ERROR_CODES) {
            self.require(was.contains(value), at, &format!("gained {value}"));
        }
        let is_number = alternatives(old).keys().any(|name| ["integer", "number"].contains(name));
        if !(is_number && old["format"].is_null()) {
            self.same(at, &["format"], old, new);
        }
        self.same(at, &["pattern"], old, new);
        if side == Side::Request {
            let lower = ["minimum", "minLength", "minItems"].map(|bound| (bound, -1.0));
            let upper = ["maximum", "maxLength", "maxItems"].map(|bound| (bound, 1.0));
            for (bound, sign) in lower.into_iter().chain(upper) {
                let room = |schema: &Value| schema[bound].as_f64().map_or(f64::MAX, |n| n * sign);
                self.require(room(new) >= room(old), at, &format!("{bound} is tighter"));
            }
        }
    }

    fn children(&mut self, at: &str, side: Side, old: &Value, new: &Value) {
        for (name, _) in members(&new["properties"]) {
            let [was, is] = [old, new].map(|of| list(&of["required"]).contains(&json!(name)));
            self.required(&format!("{at}.{name}"), side, was, is);
        }
        for (name, old, new) in self.kept(at, &old["properties"], &new["properties"]) {
            self.schema(&format!("{at}.{name}"), side, old, new);
        }
        for key in ["items", "additionalProperties"].into_iter().filter(|key| old[key].is_object())
        {
            self.schema(&format!("{at}[]"), side, &old[key], &new[key]);
        }
    }
}

#[test]
fn the_spec_breaks_no_client_of_the_released_one() {
    let served = Server::new().get("/openapi.json").expect(200);
    let breaks = breaks(&serde_json::from_str(RELEASED).unwrap(), &served);
    // Metrics were open to anyone, and now need the operator key.
    assert_eq!(Vec::from_iter(breaks), ["get /metrics: lost caller {}"]);
}
