//! A server that takes games to a chosen state, and notes what its store holds.

use std::path::Path;
use std::sync::Arc;
use std::time::Duration;

use actix_web::rt::System;
use guessd::internals::{Cap, Clock, DAY, Key, Record, Store, Table};
use serde_json::{Value, json};

use crate::formats::archive::Fixture;
use crate::formats::script::{Request, Who};
use crate::support::{Answer, Client, Flaky, Server, checked_secret, record_key, text};

#[derive(Clone, Copy, PartialEq)]
pub enum State {
    Untouched,
    Open,
    Assisted,
    Won,
    Lost,
    Resigned,
}

#[derive(Clone)]
pub struct Game {
    pub who: Who,
    /// As it began.
    pub json: Value,
    pub secret: String,
}

/// What the scripts need to know of a store.
#[derive(Default)]
pub struct Contents {
    pub games: Vec<Game>,
    pub players: Vec<Who>,
    pub challenges: Vec<Value>,
    /// Requests that show what `since_version_2` and `since_version_3` stored, and those that play on with it.
    pub reads: Vec<Request>,
    pub moves: Vec<Request>,
}

/// Guesses that fit the rules of `game`, which may also be a challenge.
pub fn guesses(game: &Value) -> Vec<String> {
    let length = game["rules"]["length"].as_u64().unwrap_or_default() as usize;
    let guesses = match (text(&game["pack"]), length) {
        ("gems", _) => {
            "ruby jade opal onyx|jade ruby topaz opal|onyx topaz ruby jade|opal onyx jade topaz"
        }
        ("palabras", 4) => "niño|león|casa|mesa",
        ("palabras", _) => "señal|árbol|perro|niñez",
        ("beasts", _) => "Élan Vert|Snap, the Lesser|Nothing|Mossback",
        ("crew", _) => "Ana Peña|Bo Li|Zoë Müller",
        ("woerter", _) => "blume|käfig|äpfel",
        ("pin", _) => "00011|01234|56789",
        ("colors", _) => "red green yellow blue|yellow blue green red|green red blue yellow",
        ("champions", _) => "Ahri|Aatrox|Garen",
        (other, _) => panic!("no guesses for {other}"),
    };
    let copies = if length == 16 { 4 } else { 1 };
    guesses.split('|').map(|guess| vec![guess; copies].join(" ")).collect()
}

impl Game {
    pub fn id(&self) -> &str {
        text(&self.json["id"])
    }

    pub fn misses(&self) -> Vec<String> {
        guesses(&self.json).into_iter().filter(|guess| *guess != self.secret).collect()
    }
}

pub struct Site {
    pub server: Server,
    pub store: Arc<Flaky>,
    /// Resigns a copy of each game, to learn its secret.
    spy: Server,
    contents: Contents,
    pub unsettled: Vec<Key>,
}

impl Site {
    pub fn new(store: Arc<dyn Store>, fixture: &Fixture) -> Self {
        let store = Flaky::new(store);
        let (server, spy) = (fixture.serve(store.clone()), Server::new());
        Self { server, store, spy, contents: Contents::default(), unsettled: Vec::new() }
    }

    pub fn serve_packs(&self, folder: &Path) {
        self.server.serve_packs_beside("all", folder);
    }

    pub fn client(&self, who: &Who) -> Client {
        who.client(&self.server)
    }

    fn stored(&self, key: Key) -> Option<Record> {
        System::new().block_on(self.store.get(key, self.server.clock.now())).unwrap()
    }

    pub fn token_player(&mut self, name: Option<&str>) -> Who {
        let new = self.server.as_operator().post("/v1/players", json!({"name": name})).expect(201);
        self.note_player(Who::Token(text(&new["token"]).to_owned()))
    }

    pub fn external_player(&mut self, id: &str) -> Who {
        self.server.as_person(id).get("/v1/players/me").expect(200);
        self.note_player(Who::External(id.to_owned()))
    }

    fn note_player(&mut self, who: Who) -> Who {
        self.contents.players.push(who.clone());
        who
    }

    pub fn join(&self, who: &Who, group: &str) {
        self.client(who).send("PUT", &format!("/v1/groups/{group}/members/me"), "").expect(204);
    }

    pub fn challenge(&mut self, new: Value) -> Value {
        let challenge = self.server.post("/v1/challenges", new).expect(201);
        self.contents.challenges.push(challenge.clone());
        challenge
    }

    pub fn challenge_to_read(&mut self, new: Value) -> Value {
        let challenge = self.server.post("/v1/challenges", new).expect(201);
        for rest in ["", "/results"] {
            self.note_read(
                &Who::Operator,
                &format!("/v1/challenges/{}{rest}", text(&challenge["code"])),
            );
        }
        challenge
    }

    pub fn note_read(&mut self, who: &Who, path: &str) {
        let read =
            Request { who: who.clone(), method: "GET".into(), path: path.into(), body: None };
        self.contents.reads.push(read);
    }

    pub fn note_move(&mut self, who: &Who, method: &str, path: &str, body: Option<Value>) {
        let request = Request { who: who.clone(), method: method.into(), path: path.into(), body };
        self.contents.moves.push(request);
    }

    pub fn start(&mut self, who: &Who, new: Value) -> Game {
        self.note_game(who, self.client(who).start(new))
    }

    pub fn accept(&mut self, who: &Who, challenge: &Value) -> Game {
        self.note_game(who, self.client(who).accept(challenge))
    }

    fn note_game(&mut self, who: &Who, json: Value) -> Game {
        let now = self.server.clock.now();
        let mut revision = Key { table: Table::Revisions, id: [0; 16] };
        hex::decode_to_slice(text(&json["revision"]), &mut revision.id[..8]).unwrap();
        for key in [revision, record_key(Table::Games, text(&json["id"]))] {
            let copy = self.stored(key).map(|it| Record { expires_at: now + DAY * 30, ..it });
            System::new()
                .block_on(self.spy.store.swap(key, None, copy, now, Cap::Applies))
                .unwrap();
        }
        let secret = checked_secret(&self.spy.as_operator().resign(&json)).to_owned();
        let game = Game { who: who.clone(), json, secret };
        self.contents.games.push(game.clone());
        game
    }

    /// Plays a new game up to the request that takes it to `state`, and gives that request.
    pub fn approach(&self, game: &Game, state: State) -> impl FnOnce() -> Answer + use<> {
        let (client, misses, json) = (self.client(&game.who), game.misses(), game.json.clone());
        let before = match state {
            State::Untouched | State::Open | State::Assisted => 0,
            State::Won | State::Resigned => 1,
            State::Lost => json["rules"]["max_guesses"].as_u64().unwrap() as usize - 1,
        };
        for miss in &misses[..before] {
            self.server.clock.advance(Duration::from_millis(rand::random_range(1..2000)));
            client.guess(&json, miss).expect(200);
        }
        let secret = game.secret.clone();
        move || match state {
            State::Untouched => client.on_game("GET", &json, "", ""),
            State::Open | State::Lost => client.guess(&json, &misses[before]),
            State::Assisted => client.on_game("POST", &json, "/assist", r#"{"want": "count"}"#),
            State::Won => client.guess(&json, &secret),
            State::Resigned => client.on_game("POST", &json, "/resignation", ""),
        }
    }

    pub fn bring(&self, game: &Game, state: State) {
        self.approach(game, state)().expect(200);
        let status = match state {
            State::Untouched | State::Open | State::Assisted => "playing",
            State::Won => "won",
            State::Lost => "lost",
            State::Resigned => "resigned",
        };
        assert_eq!(self.server.read(&game.json)["status"], status);
    }

    pub fn play(&mut self, who: &Who, new: Value, state: State) {
        let game = self.start(who, new);
        self.bring(&game, state);
    }

    /// Cuts `request` short once it has written its game.
    pub fn unsettle(&mut self, request: impl FnOnce() -> Answer) {
        self.unsettled.push(self.store.cut_short(Table::Games, request));
    }

    /// Checks that just the intended games are unsettled, and waits for the store to close.
    pub fn close(mut self) -> Contents {
        let now = self.server.clock.now();
        let key = |game: &Game| record_key(Table::Games, game.id());
        for key in self.contents.games.iter().map(key).chain(self.unsettled.clone()) {
            // The store keeps an unsettled game for as long as it may keep a player.
            let is_unsettled = self.stored(key).is_some_and(|it| it.expires_at > now + DAY * 300);
            assert_eq!(is_unsettled, self.unsettled.contains(&key), "{key:?}");
        }
        let (contents, store) = (std::mem::take(&mut self.contents), self.store.clone());
        drop(self);
        while Arc::strong_count(&store) > 1 {
            std::thread::sleep(Duration::from_millis(10));
        }
        contents
    }
}
