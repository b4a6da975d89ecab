//! The lists of all players and all groups.

use std::sync::Arc;
use std::sync::atomic::Ordering::SeqCst;
use std::time::Duration;

use guessd::internals::{DAY, MemoryStore};
use serde_json::{Value, json};

use crate::support::{Client, Flaky, Server, items, on_every_store, text};

/// Each page's items.
fn pages(server: &Client, path: &str) -> Vec<Vec<Value>> {
    let (mut pages, mut cursor) = (Vec::new(), Some(String::new()));
    while let Some(next) = cursor {
        let page = server.as_operator().get(&format!("{path}&cursor={next}")).expect(200);
        pages.push(items(&page["items"]).to_vec());
        cursor = page["next_cursor"].as_str().map(String::from);
    }
    pages
}

fn names(server: &Client, query: &str) -> Vec<String> {
    let all = pages(server, &format!("/v1/players?limit=2{query}")).concat();
    all.iter()
        .map(|it| it["name"].as_str().or(it["external_id"].as_str()).unwrap().to_owned())
        .collect()
}

fn groups(server: &Client) -> Vec<String> {
    let all = pages(server, "/v1/groups?limit=1").concat();
    all.iter().map(|it| format!("{} {}", text(&it["group"]), it["members"])).collect()
}

#[test]
fn players_are_listed_newest_first_and_found_by_their_present_name_on_every_store() {
    on_every_store(100, |_, store| {
        let server = Server::on(store);
        let [ada, _, cy, _] = ["Ada", "Bo", "Cy", "ada"].map(|name| {
            server.clock.advance(Duration::from_secs(1));
            server.as_new_player(name)
        });
        server.clock.advance(Duration::from_secs(1));
        server.as_person("bot:7").id();
        assert_eq!(names(&server, ""), ["bot:7", "ada", "Cy", "Bo", "Ada"]);
        assert_eq!(
            [names(&server, "&name=ADA"), names(&server, "&name=Ad")],
            [&["ada", "Ada"][..], &[]]
        );

        let change = |body: Value| {
            server.as_operator().send(
                "PATCH",
                &format!("/v1/players/{}", ada.id()),
                body.to_string(),
            )
        };
        change(json!({"name": "Cy", "banned": true})).expect(200);
        assert_eq!(
            [names(&server, "&name=ada"), names(&server, "&name=cy")],
            [&["ada"][..], &["Cy", "Cy"]]
        );
        cy.send("DELETE", "/v1/players/me", "").expect(204);
        assert_eq!(names(&server, ""), ["bot:7", "ada", "Bo", "Cy"]);
    });
}

#[test]
fn players_of_one_moment_are_each_listed_once_on_every_store() {
    on_every_store(100, |_, store| {
        let server = Server::on(store);
        let made = Vec::from_iter((10..35).map(|at| at.to_string()));
        made.iter().for_each(|name| _ = server.new_token(name));
        let mut listed = names(&server, "");
        listed.sort();
        assert_eq!(listed, made);
    });
}

#[test]
fn the_expired_leave_the_lists_and_the_others_stay_from_year_to_year() {
    let server = Server::new();
    let stayer = server.as_new_player("Stays");
    stayer.join_group("club");
    stayer.resign(&stayer.start(json!({"pack": "pin"})));
    server.clock.advance(Duration::from_secs(1));
    (0..30).for_each(|_| server.as_new_player("Goes").join_group("gone"));
    for days in [8, 380] {
        server.clock.advance(DAY * days);
        assert_eq!(
            (names(&server, ""), names(&server, "&name=stays"), groups(&server)),
            (vec!["Stays".into()], vec!["Stays".into()], vec!["club 1".into()])
        );
    }
}

#[test]
fn groups_are_listed_and_deleted_on_every_store() {
    on_every_store(1000, |_, store| {
        let server = Server::on(store);
        let members = Vec::from_iter((0..70).map(|_| server.as_new_player("Ada")));
        members.iter().for_each(|member| member.join_group("big"));
        server.clock.advance(Duration::from_secs(1));
        members[0].join_group("small");
        assert_eq!(groups(&server), ["small 1", "big 70"]);
        server.as_operator().send("DELETE", "/v1/groups/big", "").expect(204);
        assert_eq!(
            (groups(&server), members[0].get("/v1/players/me").expect(200)["groups"].take()),
            (vec!["small 1".into()], json!(["small"]))
        );
        assert!(server.as_operator().list("/v1/groups/big/members").is_empty());
    });
}

#[test]
fn any_page_takes_one_read_for_each_of_its_players_and_one_more() {
    let flaky = Flaky::new(Arc::new(MemoryStore::new(1000)));
    let server = Server::on(flaky.clone());
    (0..200).for_each(|_| _ = server.new_token(""));
    flaky.calls.store(0, SeqCst);
    assert_eq!(
        (pages(&server, "/v1/players?limit=10").len(), flaky.calls.load(SeqCst)),
        (20, 20 * 11)
    );
    server.as_operator().get("/v1/players?cursor=7").problem(422, "invalid_request");
}
