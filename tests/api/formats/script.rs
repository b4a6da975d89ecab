//! Requests with their answers, to be sent again in order.

use serde::{Deserialize, Serialize};
use serde_json::{Value, json};
use sha2::{Digest, Sha256};

use super::archive::Fixture;
use crate::support::{Answer, Client, Server, checked_secret};

/// In a path, the id of the game that the script began last, which is random.
pub const NEW_GAME: &str = "{new}";

#[derive(Clone, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Who {
    Anyone,
    Operator,
    External(String),
    Token(String),
}

impl Who {
    pub fn client(&self, server: &Server) -> Client {
        match self {
            Self::Anyone => Client::clone(server),
            Self::Operator => server.as_operator(),
            Self::External(id) => server.as_person(id),
            Self::Token(token) => server.with("authorization", &format!("Bearer {token}")),
        }
    }
}

#[derive(Serialize, Deserialize)]
pub struct Request {
    pub who: Who,
    pub method: String,
    pub path: String,
    pub body: Option<Value>,
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Step {
    /// Sets the clock, and sweeps.
    Time(String),
    /// Serves one edition of the fixture's packs and no other pack, or no pack at all.
    Packs(Option<String>),
    /// Runs the upkeep of packs, which finds those that were uploaded.
    KeepPacks,
    Exchange {
        request: Box<Request>,
        status: u16,
        answer: Value,
    },
}

/// Takes a script's steps, both to record it and to replay it.
pub struct Runner<'a> {
    server: &'a Server,
    fixture: &'a Fixture,
    new_game: String,
}

impl<'a> Runner<'a> {
    pub fn new(server: &'a Server, fixture: &'a Fixture) -> Self {
        Self { server, fixture, new_game: String::new() }
    }

    pub fn set_time(&self, time: &str) {
        self.server.clock.set(time);
        self.server.sweep();
    }

    pub fn serve_packs(&self, edition: Option<&str>) {
        match edition {
            Some(edition) => self.server.serve_packs(&self.fixture.packs(edition)),
            None => self.server.serve_packs(tempfile::tempdir().unwrap().path()),
        }
    }

    pub fn keep_packs(&self) {
        self.server.keep_packs();
    }

    /// A picture or a sound is given as its digest.
    pub fn send(&mut self, Request { who, method, path, body }: &Request) -> Answer {
        let path = path.replace(NEW_GAME, &self.new_game);
        let body = body.as_ref().map(Value::to_string).unwrap_or_default();
        let mut answer = who.client(self.server).send(method, &path, body);
        if answer.json.is_null() && !answer.body.is_empty() {
            answer.json = hex::encode(Sha256::digest(&answer.body)).into();
        }
        if let (201, Some(id)) = (answer.status, answer.json["id"].as_str()) {
            self.new_game = id.to_owned();
        }
        for game in [&answer.json, &answer.json["game"]] {
            if game["reveal"].is_object() {
                checked_secret(game);
            }
        }
        answer
    }
}

/// Whether `now` has all that `then` had. Responses may gain fields.
fn covers(now: &Value, then: &Value) -> bool {
    match (now, then) {
        (Value::Object(now), Value::Object(then)) => then.iter().all(|(key, then)| {
            // These keys are data and not fields, so one more is a difference.
            let is_data = ["distribution", "keyboard"].contains(&key.as_str());
            now.get(key).is_some_and(|now| if is_data { now == then } else { covers(now, then) })
        }),
        (Value::Array(now), Value::Array(then)) => {
            now.len() == then.len() && now.iter().zip(then).all(|(now, then)| covers(now, then))
        }
        _ => now == then,
    }
}

/// Takes out of an older release's answer what is meant to differ now.
fn forget_what_may_change(request: &Request, status: u16, answer: &mut Value) {
    // A folder's packs may have new revision names. Whatever was stored keeps its own.
    let is_new_game = status == 201 || request.path.contains(NEW_GAME);
    let is_current_pack =
        request.path.starts_with("/v1/packs") && !request.path.contains("revision=");
    if is_current_pack || is_new_game {
        forget(answer, "revision");
    }
    let game = if answer["game"].is_object() { &answer["game"] } else { &*answer };
    let secret = &answer["reveal"]["secret"]["text"];
    *answer = match game["daily"]["date"].as_str().filter(|_| is_new_game) {
        // Nobody had touched these dates, so their secrets may move.
        Some("2026-01-02" | "2026-12-10") => json!({}),
        // These are final, or chosen and not begun, so they keep their secrets on the pack as it is now.
        Some("2026-12-05" | "2026-12-20" | "2026-12-26") if secret.is_string() => {
            json!({"reveal": {"secret": {"text": secret}}})
        }
        Some("2026-12-05" | "2026-12-20" | "2026-12-26") => json!({}),
        _ => return,
    };
}

fn forget(value: &mut Value, field: &str) {
    match value {
        Value::Object(object) => {
            object.shift_remove(field);
            object.values_mut().for_each(|inner| forget(inner, field));
        }
        Value::Array(items) => items.iter_mut().for_each(|inner| forget(inner, field)),
        _ => {}
    }
}

pub fn replay(server: &Server, fixture: &Fixture, steps: Vec<Step>) {
    let mut runner = Runner::new(server, fixture);
    for (number, step) in steps.into_iter().enumerate() {
        match step {
            Step::Time(time) => runner.set_time(&time),
            Step::Packs(edition) => runner.serve_packs(edition.as_deref()),
            Step::KeepPacks => runner.keep_packs(),
            Step::Exchange { request, status, mut answer } => {
                forget_what_may_change(&request, status, &mut answer);
                let now = runner.send(&request);
                assert!(
                    now.status == status && covers(&now.json, &answer),
                    "step {number}: {}\nthen: {status} {answer}\n now: {} {}",
                    serde_json::to_string(&request).unwrap(),
                    now.status,
                    now.body
                );
            }
        }
    }
}
