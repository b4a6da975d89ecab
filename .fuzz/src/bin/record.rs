//! Damages a stored game, challenge, player or room, and then uses it in every way. Nothing may panic.
#![no_main]

use std::sync::Arc;

use guessd::internals::game::Command;
use guessd::internals::*;
use guessd_fuzz::stored::{NOW, block_on, damage, play_on};

const GAMES: [(&str, &str, [&str; 2]); 7] = [
    ("pin", "classic", ["01234", "56789"]),
    ("colors", "easy", ["1234", "4321"]),
    ("words", "classic", ["crane", "moist"]),
    ("words", "four-boards", ["crane", "moist"]),
    ("equations", "classic", ["2+3*4=14", "48-32=16"]),
    ("champions", "classic", ["Ashe", "Zed"]),
    ("countries", "outline", ["Peru", "Fiji"]),
];

async fn damage_record(store: &MemoryStore, key: Key, edits: &[u8]) {
    let held = store.get(key, NOW).await.unwrap().unwrap();
    let mut bytes = held.bytes.to_vec();
    damage(&mut bytes, edits);
    let damaged = Record { bytes: bytes.into(), ..held };
    store.swap(key, Some(&held.bytes), Some(damaged), NOW, Cap::Applies).await.unwrap();
}

/// Reads all that the API's view of a game does.
fn show<E>(game: Result<ShownGame, E>) {
    let Ok(ShownGame { view: game, .. }) = game else { return };
    game.preset();
    _ = game.share_text(None);
    game.puzzle.keyboard(&game.turns);
    for &turn in game.boards.iter().flat_map(|board| &board.turns).chain(&game.turns) {
        game.puzzle.show(turn.guess);
        game.puzzle.hint(turn);
    }
}

async fn run([pack, origin, table]: [u8; 3], edits: &[u8]) {
    let store = Arc::new(MemoryStore::new(100));
    let play = play_on(store.clone());
    let (pack, preset, [first, second]) = GAMES[usize::from(pack) % GAMES.len()];
    let (choice, today) = (
        Choice { pack: pack.into(), preset: Some(preset.into()), ..Choice::default() },
        When::default(),
    );

    let mut caller = Caller::unlimited(Identity::default());
    let ada = play.players.create(&caller, Some("Ada")).await.unwrap();
    let (player, token) = (ada.profile, ada.token);
    let me = play.credentials.identify(token.as_bytes(), None).await.unwrap();
    caller.identity = me;
    play.players.join_group(&caller, "club").await.unwrap();
    let earlier = play.games.create(&caller, &choice).await.unwrap();
    play.games.command(me, &earlier.view.id.to_string(), Command::Resign).await.unwrap();
    let code = play.challenges.create(&caller, &choice, None).await.unwrap().link.code;
    let game = match origin % 3 {
        0 => play.games.create(&caller, &choice).await.unwrap(),
        1 => play.challenges.accept(&caller, &code).await.unwrap(),
        _ => play.dailies.play(&caller, &choice, &today).await.unwrap(),
    };
    let id = game.view.id.to_string();
    play.games.command(me, &id, Command::Guess(&first.into(), None)).await.unwrap();

    let one_board = Choice { pack: pack.into(), ..Choice::default() };
    let room = play.hosting.create(&caller, &one_board, Style::Race, 60).await.unwrap().room.code;
    play.hosting.start_round(&caller, &room).await.unwrap();

    let id_of =
        |code: &str| std::array::from_fn(|at| code.as_bytes().get(at).copied().unwrap_or(0));
    let key = match table % 4 {
        0 => Key { table: Table::Games, id: game.view.id.into_bytes() },
        1 => Key { table: Table::Challenges, id: id_of(&code) },
        2 => Key { table: Table::Rooms, id: id_of(&room) },
        _ => Key { table: Table::Players, id: player.id.into_bytes() },
    };
    damage_record(&store, key, edits).await;

    _ = play.credentials.identify(token.as_bytes(), None).await;
    show(play.games.command(me, &id, Command::Look).await);
    show(play.games.command(me, &id, Command::Guess(&second.into(), None)).await);
    show(play.games.command(me, &id, Command::Resign).await);
    _ = play
        .challenges
        .get(me, &code)
        .await
        .map(|challenge| challenge.pack.preset(challenge.secret.setup.preset).id.len());
    show(play.challenges.accept(&caller, &code).await);
    _ = play
        .scorekeeper
        .stats(me, None)
        .await
        .map(|all| all.iter().map(|it| it.stats.tally.won()).max());
    _ = play.history.summaries(me, None, 0, usize::MAX).await;
    let day = play.dates.find(&choice, &today).unwrap().day;
    let winners = Leaderboard::Winners { day, group: Some("club".into()) };
    _ = play.leaderboards.best(me, &winners, 10).await;
    _ = play.leaderboards.own_place(me, &winners).await;
    _ = play.challenges.results(me, &code).await;
    _ = play.hosting.join(me, &room).await;
    show(play.hosting.own_game(&caller, &room).await);
    _ = play.hosting.start_round(&caller, &room).await;
    _ = play.players.erase_me(me).await;
}

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    if let Some((choices, edits)) = bytes.split_first_chunk() {
        block_on(run(*choices, edits));
    }
});
