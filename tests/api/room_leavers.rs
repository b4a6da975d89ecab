//! What a room keeps of those who leave it, and how many rooms a player can be in.

use guessd::internals::DAY;
use serde_json::{Value, json};

use crate::support::{Client, Server, TestRoom, items, on_every_store};

fn pin_room(members: &[&Client]) -> TestRoom {
    TestRoom::new(json!({"pack": "pin"}), members)
}

fn leave(room: &TestRoom, who: &Client) {
    room.send(who, "DELETE", "/members/me").expect(204);
}

fn has_member(room: &TestRoom, who: &Client) -> bool {
    items(&room.read(who)["members"]).iter().any(|member| member["id"] == who.id())
}

/// A race that Ada has won, and that Bo is still running.
struct Race {
    room: TestRoom,
    ada: Client,
    ada_id: String,
    bo: Client,
}

impl Race {
    fn in_play(server: &Server) -> Self {
        let [ada, bo] = ["Ada", "Bo"].map(|name| server.as_new_player(name));
        let room = pin_room(&[&bo, &ada]);
        let secret = room.start(server, &bo);
        ada.play(&room.game(&ada), &[&secret]);
        Self { room, ada_id: ada.id(), ada, bo }
    }

    fn finished(server: &Server) -> Self {
        let race = Self::in_play(server);
        race.finish();
        race
    }

    fn finish(&self) {
        self.bo.resign(&self.room.game(&self.bo));
    }

    /// Each result's name, status and rank.
    fn results(&self) -> Value {
        let brief = |result: &Value| json!([result["name"], result["status"], result["rank"]]);
        items(&self.room.read(&self.bo)["round"]["results"]).iter().map(brief).collect()
    }

    fn shows_id_of_ada(&self) -> bool {
        self.room.read(&self.bo).to_string().contains(&self.ada_id)
    }

    fn change_ada(&self, server: &Server, method: &str, body: &str) {
        let answer =
            server.as_operator().send(method, &format!("/v1/players/{}", self.ada_id), body);
        assert!(answer.status < 300, "{}", answer.body);
    }

    fn remove_ada(&self) {
        self.room.send(&self.bo, "DELETE", &format!("/members/{}", self.ada_id)).expect(204);
    }
}

fn won_by(name: Option<&str>) -> Value {
    json!([["Bo", "resigned", null], [name, "won", 1]])
}

const DELETION_AND_BAN: [(&str, &str); 2] = [("DELETE", ""), ("PATCH", r#"{"banned": true}"#)];

#[test]
fn a_finished_round_keeps_the_result_of_a_member_who_leaves() {
    on_every_store(100, |name, store| {
        let server = Server::on(store);
        let race = Race::finished(&server);
        let round = race.room.read(&server)["round"].take();
        leave(&race.room, &race.ada);
        assert_eq!(race.room.read(&server)["round"], round, "{name}");
        assert_eq!(race.results(), won_by(Some("Ada")), "{name}");
        assert!(!has_member(&race.room, &race.ada));
    });
}

#[test]
fn a_winner_who_leaves_before_the_others_finish_still_wins() {
    let server = Server::new();
    let race = Race::in_play(&server);
    leave(&race.room, &race.ada);
    race.finish();
    assert_eq!(race.results(), won_by(Some("Ada")));
}

#[test]
fn a_round_ends_when_the_last_who_is_still_playing_leaves() {
    on_every_store(100, |name, store| {
        let server = Server::on(store);
        let race = Race::in_play(&server);
        race.bo.play(&race.room.game(&race.bo), &["00011"]);
        leave(&race.room, &race.bo);
        assert_eq!(race.room.read(&server)["round"]["over"], true, "{name}");
        assert_eq!(race.results(), json!([["Ada", "won", 1]]), "{name}");
    });
}

#[test]
fn a_kept_result_follows_a_new_name_and_does_not_bring_its_player_back() {
    let server = Server::new();
    let race = Race::finished(&server);
    leave(&race.room, &race.ada);
    race.change_ada(&server, "PATCH", r#"{"name": "Grace"}"#);
    assert_eq!(race.results(), won_by(Some("Grace")));
    assert!(!has_member(&race.room, &race.ada));
}

#[test]
fn a_deleted_or_banned_player_stays_in_a_finished_round_with_no_name_or_id() {
    let server = Server::new();
    for (method, body) in DELETION_AND_BAN {
        for has_left in [false, true] {
            let race = Race::finished(&server);
            if has_left {
                leave(&race.room, &race.ada);
            }
            race.change_ada(&server, method, body);
            assert_eq!(race.results(), won_by(None), "{method}, left: {has_left}");
            assert!(!race.shows_id_of_ada(), "{method}, left: {has_left}");
        }
    }
}

#[test]
fn a_round_whose_time_has_run_out_unseen_is_finished_too() {
    let server = Server::new();
    let Race { room, ada, bo, .. } = Race::in_play(&server);
    server.clock.advance(DAY / 2);
    bo.send("DELETE", "/v1/players/me", "").expect(204);
    let loser = &room.read(&ada)["round"]["results"][0];
    assert_eq!([&loser["name"], &loser["status"]], [&Value::Null, &json!("lost")]);
}

#[test]
fn a_removed_member_stays_in_a_finished_round_with_no_name() {
    let server = Server::new();
    let race = Race::finished(&server);
    race.remove_ada();
    race.change_ada(&server, "PATCH", r#"{"name": "Grace"}"#);
    assert_eq!(race.results(), won_by(None));
    race.change_ada(&server, "DELETE", "");
    assert!(!race.shows_id_of_ada());
}

#[test]
fn a_round_in_play_drops_the_win_of_one_who_is_removed_deleted_or_banned() {
    let server = Server::new();
    let races = [(); 3].map(|()| Race::in_play(&server));
    races.iter().for_each(|race| leave(&race.room, &race.ada));
    races[2].remove_ada();
    for (race, (method, body)) in races.iter().zip(DELETION_AND_BAN) {
        race.change_ada(&server, method, body);
    }
    for race in &races {
        assert_eq!(race.results(), json!([["Bo", "playing", null]]));
    }
}

#[test]
fn rooms_that_a_host_has_left_do_not_take_her_out_of_her_own() {
    let server = Server::new();
    let host = server.as_new_player("Ada");
    let own = pin_room(&[&host]);
    for _ in 0..60 {
        leave(&pin_room(&[&host]), &host);
    }
    assert!(has_member(&own, &host));
}

#[test]
fn nor_do_rooms_that_have_expired() {
    let server = Server::new();
    let host = server.as_new_player("Ada");
    let own = pin_room(&[&host]);
    (1..50).for_each(|_| _ = pin_room(&[&host]));
    server.clock.advance(DAY / 2);
    own.start(&server, &host);
    server.clock.advance(DAY / 2);
    let another = pin_room(&[&host]);
    assert!(has_member(&own, &host) && has_member(&another, &host));
}

#[test]
fn a_player_in_50_rooms_leaves_the_first_only_on_getting_into_another() {
    let server = Server::new();
    let [ada, bo] = ["Ada", "Bo"].map(|name| server.as_new_player(name));
    let rooms = [(); 50].map(|()| pin_room(&[&ada]));
    let barred_from = pin_room(&[&bo]);
    barred_from.send(&bo, "DELETE", &format!("/members/{}", ada.id())).expect(204);
    barred_from.join(&ada).problem(403, "forbidden");
    assert!(has_member(&rooms[0], &ada));

    pin_room(&[&bo, &ada]);
    assert_eq!([0, 1].map(|at| has_member(&rooms[at], &ada)), [false, true]);
}

#[test]
fn a_kept_result_gives_way_after_rooms_with_none_and_before_a_membership() {
    let server = Server::new();
    let race = Race::finished(&server);
    let own = pin_room(&[&race.ada]);
    leave(&race.room, &race.ada);
    for _ in 0..60 {
        leave(&pin_room(&[&race.ada]), &race.ada);
    }
    assert_eq!(race.results(), won_by(Some("Ada")));

    (1..50).for_each(|_| _ = pin_room(&[&race.ada]));
    assert_eq!(race.results(), won_by(None));
    assert!(!race.shows_id_of_ada() && has_member(&own, &race.ada));
}
