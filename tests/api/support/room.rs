use std::io::{BufRead, BufReader, Lines};
use std::net::TcpStream;
use std::time::Duration;

use actix_web::rt::System;
use guessd::internals::{Secrets, ServerKey};
use serde_json::Value;

use super::{Answer, Client, SECRET_KEY, Server, text};

pub struct TestRoom {
    pub code: String,
    pub path: String,
}

impl TestRoom {
    /// The first of `members` makes it, and the others join.
    pub fn new(new: Value, members: &[&Client]) -> Self {
        let code = text(&members[0].post("/v1/rooms", new).expect(201)["code"]).to_owned();
        let room = Self { path: format!("/v1/rooms/{code}"), code };
        members[1..].iter().for_each(|member| _ = room.join(member).expect(204));
        room
    }

    pub fn send(&self, who: &Client, method: &str, rest: &str) -> Answer {
        who.send(method, &format!("{}{rest}", self.path), "")
    }

    pub fn join(&self, who: &Client) -> Answer {
        self.send(who, "PUT", "/members/me")
    }

    pub fn read(&self, who: &Client) -> Value {
        self.send(who, "GET", "").expect(200)
    }

    /// Starts a round, and moves the clock to its start. Gives its secret.
    pub fn start(&self, server: &Server, host: &Client) -> String {
        self.send(host, "POST", "/rounds").expect(201);
        server.clock.advance(Duration::from_secs(3));
        let view = System::new().block_on(server.play.hosting.get(&self.code)).unwrap();
        let key = ServerKey::new(SECRET_KEY.as_bytes());
        let secret = Secrets::draw(&key, view.room.round.unwrap().id, &view.puzzle).disclose()[0];
        view.puzzle.show(secret).text.into_owned()
    }

    pub fn game(&self, who: &Client) -> Value {
        self.send(who, "GET", "/games/me").expect(200)
    }

    /// Over HTTP/1.0, which has no chunks to undo.
    pub fn watch(&self, at: &Client) -> Events {
        Events::on(
            at.raw(&format!("GET {}/events HTTP/1.0\r\nHost: {}\r\n\r\n", self.path, at.address)),
        )
    }
}

pub struct Events {
    pub head: String,
    pub lines: Lines<BufReader<TcpStream>>,
    version: u64,
}

impl Events {
    pub fn on(stream: TcpStream) -> Self {
        let mut lines = BufReader::new(stream).lines();
        let head = lines.by_ref().map(Result::unwrap).take_while(|line| !line.is_empty());
        Self { head: Vec::from_iter(head).join("\n").to_lowercase(), lines, version: 0 }
    }

    #[track_caller]
    pub fn until(&mut self, is_wanted: impl Fn(&Value) -> bool) -> Value {
        self.find(is_wanted).expect("the stream ended")
    }
}

/// Each room that comes, after checking that its version has grown.
impl Iterator for Events {
    type Item = Value;

    fn next(&mut self) -> Option<Value> {
        self.lines.by_ref().map(Result::unwrap).find(|line| line == "event: room")?;
        let data = self.lines.next()?.unwrap();
        let room: Value = serde_json::from_str(data.strip_prefix("data: ").unwrap()).unwrap();
        let version = room["version"].as_u64().unwrap();
        assert!(std::mem::replace(&mut self.version, version) < version, "{room}");
        Some(room)
    }
}
