//! A host ends a round early, and a member takes over from a host who is absent.

use std::sync::Arc;
use std::time::Duration;

use guessd::internals::{MemoryStore, Table};
use serde_json::{Value, json};

use crate::support::{
    Answer, CALLS, Client, Flaky, Server, TestRoom, checked_secret, items, on_every_store,
};

const SECOND: Duration = Duration::from_secs(1);
const MILLISECOND: Duration = Duration::from_millis(1);

/// Ada is its host, and Bo joined before Cy.
fn room_of_three(server: &Server) -> (TestRoom, [Client; 3]) {
    let people = ["Ada", "Bo", "Cy"].map(|name| server.as_new_player(name));
    (TestRoom::new(json!({"pack": "pin"}), &people.each_ref()), people)
}

fn end(room: &TestRoom, who: &Client, number: u32) -> Answer {
    room.send(who, "POST", &format!("/rounds/{number}/end"))
}

fn claim(room: &TestRoom, who: &Client) -> Value {
    room.send(who, "PUT", "/host").expect(200)
}

fn take_over(server: &Server, room: &TestRoom, who: &Client) {
    claim(room, who);
    server.clock.advance(10 * SECOND);
    assert_eq!(claim(room, who)["host"], who.id());
}

fn remove(room: &TestRoom, by: &Client, member: &Client) -> Answer {
    room.send(by, "DELETE", &format!("/members/{}", member.id()))
}

fn each(list: &Value, field: &str) -> Value {
    items(list).iter().map(|item| item[field].clone()).collect()
}

#[test]
fn a_host_ends_a_round_as_its_time_running_out_would() {
    on_every_store(100, |name, store| {
        let server = Server::on(store);
        let (room, [ada, bo, cy]) = room_of_three(&server);
        let secret = room.start(&server, &ada);
        ada.play(&room.game(&ada), &[&secret]);
        let (open, behind) = (bo.play(&room.game(&bo), &["00011"]), server.replica());
        server.clock.advance(20 * SECOND);

        let ended = end(&room, &ada, 1).expect(200);
        let round = &ended["round"];
        assert_eq!(round["secret"]["text"], secret, "{name}");
        assert_eq!(each(&round["results"], "status"), json!(["won", "lost", "lost"]), "{name}");
        assert_eq!(each(&ended["members"], "wins"), json!([1, 0, 0]), "{name}");
        assert_eq!(bo.read(&open)["finished_at"], round["ends_at"], "{name}");
        for late in [bo.at(&behind), cy.at(&behind)] {
            late.guess(&room.game(&late), &secret).problem(409, "game_over");
        }
        assert_eq!(room.read(&behind), ended, "{name}");
    });
}

#[test]
fn ending_a_round_again_never_ends_the_next() {
    let server = Server::new();
    let (room, [ada, ..]) = room_of_three(&server);
    room.start(&server, &ada);
    let ended = end(&room, &ada, 1).expect(200);
    server.clock.advance(SECOND);
    assert_eq!(end(&room, &ada, 1).expect(200), ended);
    room.start(&server, &ada);
    let second = room.read(&server);
    assert_eq!(end(&room, &ada, 1).expect(200), second);
}

#[test]
fn a_round_can_be_ended_during_its_countdown() {
    let server = Server::new();
    let (room, [ada, bo, _]) = room_of_three(&server);
    room.send(&ada, "POST", "/rounds").expect(201);
    let round = end(&room, &ada, 1).expect(200)["round"].take();
    assert_eq!(round["starts_at"], round["ends_at"]);
    assert_eq!(round["secret"]["text"], checked_secret(&room.game(&bo)));
    room.send(&ada, "POST", "/rounds").expect(201);
}

#[test]
fn the_operator_ends_a_shared_game_and_its_watchers_are_told() {
    let server = Server::new();
    let ada = server.as_new_player("Ada");
    let room = TestRoom::new(json!({"pack": "pin", "play": "together"}), &[&ada]);
    let secret = room.start(&server, &ada);
    let (game, mut events) = (room.game(&ada), room.watch(&server));
    let ended = end(&room, &server.as_operator(), 1).expect(200);
    assert_eq!(events.until(|room| room["round"]["over"] == true), ended);
    ada.guess(&game, &secret).problem(409, "game_over");
}

#[test]
fn only_the_host_ends_a_round_and_only_one_that_there_is() {
    let server = Server::new();
    let (room, [ada, bo, _]) = room_of_three(&server);
    end(&room, &ada, 1).problem(409, "round_not_started");
    room.start(&server, &ada);
    end(&room, &ada, 2).problem(409, "round_not_started");
    end(&room, &bo, 1).problem(403, "forbidden");
    end(&room, &server, 1).problem(401, "unauthorized");
    for number in ["0", "-1", "first", "4294967297"] {
        let answer = room.send(&ada, "POST", &format!("/rounds/{number}/end"));
        assert_eq!(answer.problem(422, "invalid_request")["field"], "number");
    }
    assert_eq!(room.read(&server)["round"]["over"], false);
}

#[test]
fn an_ending_that_fails_at_any_call_has_happened_wholly_or_not_at_all() {
    for which in 0..2 * CALLS {
        let store = Flaky::new(Arc::new(MemoryStore::new(1000)));
        let server = Server::on(store.clone());
        let (room, [ada, bo, _]) = room_of_three(&server);
        let (secret, game) = (room.start(&server, &ada), room.game(&bo));
        store.fail(which);
        let status = end(&room, &ada, 1).status;
        store.heal();

        let has_won = bo.guess(&game, &secret).status == 200;
        assert_eq!(room.read(&server)["round"]["over"], !has_won, "{which}");
        assert!(status == 503 || status == 200 && !has_won, "{which}");
        assert!(which < 2 * CALLS - 1 || status == 200, "it makes more calls than are tried");
        let wins = each(&end(&room, &ada, 1).expect(200)["members"], "wins");
        assert_eq!(wins, json!([0, u8::from(has_won), 0]), "{which}");
    }
}

#[test]
fn a_guess_that_is_under_way_when_the_round_is_ended_does_not_land() {
    let store = Flaky::new(Arc::new(MemoryStore::new(1000)));
    let server = Server::on(store.clone());
    let (room, [ada, bo, _]) = room_of_three(&server);
    let (secret, game) = (room.start(&server, &ada), room.game(&bo));
    let ending = || _ = end(&room, &ada, 1).expect(200);
    store.stalled(Table::Rooms, || bo.guess(&game, &secret), ending).problem(409, "game_over");
}

#[test]
fn a_claim_that_the_host_does_not_answer_makes_its_maker_host() {
    on_every_store(100, |name, store| {
        let server = Server::on(store);
        let (room, [ada, bo, cy]) = room_of_three(&server);
        assert_eq!(room.read(&server)["claim"], Value::Null, "{name}");
        let claimed = claim(&room, &cy);
        let expected = json!({"player": cy.id(), "due_at": "2026-12-25T12:00:10.000Z"});
        assert_eq!(claimed["claim"], expected, "{name}");
        server.clock.advance(10 * SECOND - MILLISECOND);
        assert_eq!(claim(&room, &cy), claimed, "{name}: too early");
        server.clock.advance(MILLISECOND);
        assert_eq!(claim(&room, &bo), claimed, "{name}: another's claim stands");

        let taken = claim(&room, &cy.at(&server.replica()));
        assert_eq!([&taken["host"], &taken["claim"]], [&json!(cy.id()), &Value::Null], "{name}");
        assert_eq!(taken["members"], claimed["members"], "{name}");
        assert_eq!(claim(&room, &cy), taken, "{name}: a retry");
        room.send(&ada, "POST", "/rounds").problem(403, "forbidden");
        room.start(&server, &cy);
    });
}

#[test]
fn a_member_takes_over_during_a_round_and_ends_it() {
    let server = Server::new();
    let (room, [ada, bo, _]) = room_of_three(&server);
    room.start(&server, &ada);
    take_over(&server, &room, &bo);
    assert_eq!(end(&room, &bo, 1).expect(200)["round"]["over"], true);
}

#[test]
fn a_host_who_sees_a_claim_in_the_stream_answers_it_and_stays_host() {
    let server = Server::new();
    let (room, [ada, bo, _]) = room_of_three(&server);
    let mut events = room.watch(&server);
    claim(&room, &bo);
    events.until(|room| room["claim"]["player"] == bo.id());
    assert_eq!(claim(&room, &ada)["claim"], Value::Null);
    server.clock.advance(10 * SECOND);
    let again = claim(&room, &bo);
    assert_eq!(again["host"], ada.id());
    assert_eq!(again["claim"]["due_at"], "2026-12-25T12:00:20.000Z");
}

#[test]
fn a_claim_goes_when_the_host_acts_or_either_of_the_two_goes() {
    let server = Server::new();
    for event in ["start", "end", "removal", "host leaves", "maker leaves", "maker is deleted"] {
        let (room, [ada, bo, cy]) = room_of_three(&server);
        if event == "end" {
            room.start(&server, &ada);
        }
        claim(&room, &cy);
        match event {
            "start" => room.send(&ada, "POST", "/rounds").expect(201),
            "end" => end(&room, &ada, 1).expect(200),
            "removal" => remove(&room, &ada, &bo).expect(204),
            "host leaves" => room.send(&ada, "DELETE", "/members/me").expect(204),
            "maker leaves" => room.send(&cy, "DELETE", "/members/me").expect(204),
            _ => cy.send("DELETE", "/v1/players/me", "").expect(204),
        };
        assert_eq!(room.read(&server)["claim"], Value::Null, "{event}");
    }
}

#[test]
fn a_claim_lapses_a_minute_after_it_was_due() {
    let server = Server::new();
    let (room, [ada, bo, _]) = room_of_three(&server);
    let claimed = claim(&room, &bo);
    server.clock.advance(70 * SECOND - MILLISECOND);
    assert_eq!(room.read(&server), claimed);
    server.clock.advance(MILLISECOND);
    assert_eq!(room.read(&server)["claim"], Value::Null);
    assert_eq!(claim(&room, &bo)["host"], ada.id());
}

#[test]
fn the_earliest_member_takes_the_room_back_at_once_however_many_have_taken_over() {
    let server = Server::new();
    let (room, [ada, bo, cy]) = room_of_three(&server);
    take_over(&server, &room, &cy);
    take_over(&server, &room, &bo);
    claim(&room, &cy);
    let back = claim(&room, &ada);
    assert_eq!([&back["host"], &back["claim"]], [&json!(ada.id()), &Value::Null]);
}

#[test]
fn a_host_who_has_taken_over_removes_only_those_who_joined_later() {
    let server = Server::new();
    let (room, [ada, bo, cy]) = room_of_three(&server);
    take_over(&server, &room, &bo);
    remove(&room, &bo, &ada).problem(403, "forbidden");
    remove(&room, &bo, &cy).expect(204);
    remove(&room, &server.as_operator(), &ada).expect(204);
}

#[test]
fn a_host_who_has_taken_over_and_leaves_is_no_host_on_coming_back() {
    let server = Server::new();
    let (room, [ada, _, cy]) = room_of_three(&server);
    take_over(&server, &room, &cy);
    room.send(&cy, "DELETE", "/members/me").expect(204);
    room.join(&cy).expect(204);
    assert_eq!(room.read(&server)["host"], ada.id());
}

#[test]
fn only_a_member_makes_a_claim() {
    let server = Server::new();
    let (room, _) = room_of_three(&server);
    room.send(&server, "PUT", "/host").problem(401, "unauthorized");
    room.send(&server.as_operator(), "PUT", "/host").problem(403, "forbidden");
    room.send(&server.as_new_player("Di"), "PUT", "/host").problem(403, "forbidden");
}

#[test]
fn a_host_whom_a_bot_names_is_replaced_only_by_way_of_the_bot() {
    let server = Server::new();
    let [host, guest] = ["host", "guest"].map(|id| server.as_person(id));
    let stranger = server.as_new_player("Di");
    let room = TestRoom::new(json!({"pack": "pin"}), &[&host, &guest, &stranger]);
    room.send(&stranger, "PUT", "/host").problem(403, "forbidden");
    assert_eq!(room.read(&server)["claim"], Value::Null);
    take_over(&server, &room, &guest);
}
