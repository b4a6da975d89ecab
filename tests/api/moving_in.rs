//! Runs the commands of "Move your site to guessd".
#![cfg(unix)]

use jiff::ToSpan;
use jiff::civil::date;
use serde_json::json;

use crate::guide::{Shell, commands};
use crate::support::{checked_secret, say_skipped};

#[test]
fn the_guide_brings_a_list_and_a_streak_along() {
    let guide = include_str!("../../docs/site/moving-in.md");
    // Enough for fifty years, and few enough different ones for the import to rate them at once.
    let words =
        (0..20_000_u32).map(|day| format!("{}ater", char::from(b'a' + (day * day / 7 % 26) as u8)));
    let (words, folder) = (Vec::from_iter(words), tempfile::tempdir().unwrap());
    std::fs::write(folder.path().join("answers.txt"), words.join("\n")).unwrap();
    let script =
        format!("{}\nprintf %s \"$token\" > token\ntouch done; read -r _", commands(guide));
    let Some(mut shell) = Shell::run(folder.path(), &script, &["curl", "jq"]) else {
        return say_skipped("the guide, since it needs curl and jq");
    };
    shell.wait_for("done");

    let player =
        shell.server.bearing(&std::fs::read_to_string(folder.path().join("token")).unwrap());
    let archive = player.resign(&player.start(json!({"pack": "mydle", "daily": "2024-03-10"})));
    assert_eq!((checked_secret(&archive), &archive["daily"]["number"]), (&*words[9], &json!(10)));
    let game = player.start(json!({"pack": "mydle", "daily": "today"}));
    let earlier = game["daily"]["number"].as_i64().unwrap() - 1;
    assert_eq!(game["daily"]["date"], (date(2024, 3, 1) + earlier.days()).to_string());
    assert_eq!(player.play(&game, &[&words[earlier as usize]])["status"], "won");
    let stats = &player.list("/v1/players/me/stats")[0];
    assert_eq!(json!([stats["played"], stats["won"], stats["current_streak"]]), json!([13, 11, 4]));
    shell.go_on();
}
