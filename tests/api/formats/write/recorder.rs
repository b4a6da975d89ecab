//! Sends requests, and keeps as much of each answer as a later release must repeat.

use serde_json::{Value, json};

use crate::formats::archive::Fixture;
use crate::formats::script::{NEW_GAME, Request, Runner, Step, Who};
use crate::support::Server;

/// All that follows from a new game's random id.
const RANDOM: [&str; 3] = ["id", "commitment", "salt"];

pub struct Recorder<'a> {
    runner: Runner<'a>,
    pub steps: Vec<Step>,
}

fn without_random_fields(answer: &mut Value) {
    for pointer in ["", "/reveal", "/game", "/game/reveal"] {
        if let Some(Value::Object(object)) = answer.pointer_mut(pointer) {
            object.retain(|key, _| !RANDOM.contains(&key.as_str()));
        }
    }
}

impl<'a> Recorder<'a> {
    pub fn new(server: &'a Server, fixture: &'a Fixture) -> Self {
        Self { runner: Runner::new(server, fixture), steps: Vec::new() }
    }

    pub fn set_time(&mut self, time: &str) {
        self.runner.set_time(time);
        self.steps.push(Step::Time(time.to_owned()));
    }

    pub fn serve_packs(&mut self, edition: Option<&str>) {
        self.runner.serve_packs(edition);
        self.steps.push(Step::Packs(edition.map(String::from)));
    }

    pub fn keep_packs(&mut self) {
        self.runner.keep_packs();
        self.steps.push(Step::KeepPacks);
    }

    /// Gives the answer as it is kept. A refusal is kept without its wording.
    pub fn send(&mut self, who: &Who, method: &str, path: &str, body: Option<Value>) -> Value {
        let request = Request { who: who.clone(), method: method.into(), path: path.into(), body };
        let sent = self.runner.send(&request);
        let (status, mut answer) = (sent.status, sent.json);
        assert!(status < 500, "{path}: {answer}");
        if status >= 400 {
            answer = json!({"code": answer["code"]});
        } else if status == 201 || path.contains(NEW_GAME) {
            without_random_fields(&mut answer);
        }
        self.steps.push(Step::Exchange { request: request.into(), status, answer: answer.clone() });
        answer
    }

    pub fn get(&mut self, who: &Who, path: &str) -> Value {
        self.send(who, "GET", path, None)
    }

    pub fn post(&mut self, who: &Who, path: &str, body: Value) -> Value {
        self.send(who, "POST", path, Some(body))
    }

    pub fn guess(&mut self, who: &Who, id: &str, guess: &str) -> Value {
        self.post(who, &format!("/v1/games/{id}/guesses"), json!({"guess": guess}))
    }

    pub fn resign(&mut self, who: &Who, id: &str) -> Value {
        self.send(who, "POST", &format!("/v1/games/{id}/resignation"), None)
    }
}
