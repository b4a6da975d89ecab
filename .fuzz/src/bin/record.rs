//! Damages a stored game, challenge or player, and then uses it in every way. Nothing may panic.
#![no_main]

use std::sync::{Arc, LazyLock};

use guessd::internals::*;

const NOW: Moment = Moment(1_798_200_000_000);
const GAMES: [(&str, [&str; 2]); 4] = [
    ("pin", ["01234", "56789"]),
    ("colors", ["1234", "4321"]),
    ("words", ["crane", "moist"]),
    ("champions", ["Ashe", "Zed"]),
];

static SHELF: LazyLock<Shelf> = LazyLock::new(|| Shelf::builtin(&BuiltinPacks::all()).unwrap());

struct Stopped;

impl Clock for Stopped {
    fn now(&self) -> Moment {
        NOW
    }
}

/// Each edit is a position, and the byte to set there or, where the next is odd, to put in.
async fn damage(store: &MemoryStore, key: Key, edits: &[[u8; 3]]) {
    let held = store.get(key, NOW).await.unwrap().unwrap();
    let mut bytes = held.bytes.to_vec();
    for &[at, byte, how] in edits {
        let at = usize::from(at) % bytes.len();
        if how % 2 == 0 { bytes[at] = byte } else { bytes.insert(at, byte) }
    }
    let damaged = Record { bytes: bytes.into(), ..held };
    store.swap(key, Some(&held.bytes), Some(damaged), NOW).await.unwrap();
}

/// Reads all that the API's view of a game does.
fn show<E>(game: Result<Game, E>) {
    let Ok(game) = game else { return };
    game.preset();
    game.puzzle.keyboard(game.turns());
    for &turn in game.turns() {
        game.puzzle.show(turn.guess);
        game.puzzle.hint(turn);
    }
}

async fn run([pack, origin, table]: [u8; 3], edits: &[[u8; 3]]) {
    let store = Arc::new(MemoryStore::new(100));
    let settings =
        Settings { game_ttl: DAY, operator_key: None, signup: Signup::Open, daily_zone: None };
    let key = ServerKey::new(&[7; 32]);
    let play = Play::new(store.clone(), Arc::new(Stopped), key, SHELF.clone(), settings);
    let (pack, [first, second]) = GAMES[usize::from(pack) % GAMES.len()];
    let (choice, today) = (Choice { pack: pack.into(), ..Choice::default() }, When::default());

    let mut caller = Caller { identity: Identity::default(), charge_record: Box::new(|| Ok(())) };
    let (player, token) = play.create_player(&caller, Some("Ada")).await.unwrap();
    let me = play.identify(token.as_bytes(), None).await.unwrap();
    caller.identity = me;
    play.set_membership(me, "club", true).await.unwrap();
    let earlier = play.create_game(&caller, &choice).await.unwrap();
    play.resign(me, &earlier.id.to_string()).await.unwrap();
    let code = play.create_challenge(&caller, &choice, None).await.unwrap().code;
    let game = match origin % 3 {
        0 => play.create_game(&caller, &choice).await.unwrap(),
        1 => play.accept_challenge(&caller, &code).await.unwrap(),
        _ => play.play_daily(&caller, &choice, &today).await.unwrap().0,
    };
    let id = game.id.to_string();
    play.guess(me, &id, &first.into()).await.unwrap();

    let code_id = std::array::from_fn(|at| code.as_bytes().get(at).copied().unwrap_or(0));
    let key = match table % 3 {
        0 => Key { table: Table::Games, id: game.id.into_bytes() },
        1 => Key { table: Table::Challenges, id: code_id },
        _ => Key { table: Table::Players, id: player.id.into_bytes() },
    };
    damage(&store, key, edits).await;

    _ = play.identify(token.as_bytes(), None).await;
    show(play.game(me, &id).await);
    show(play.guess(me, &id, &second.into()).await.map(|guessed| guessed.game));
    show(play.resign(me, &id).await);
    _ = play.share(me, &id).await;
    _ = play
        .challenge(&code)
        .await
        .map(|challenge| challenge.pack.preset(challenge.preset).id.len());
    show(play.accept_challenge(&caller, &code).await);
    _ = play.stats(me).await.map(|all| all.iter().map(|(stats, _)| stats.tally.won()).max());
    _ = play.recent_games(me).await;
    _ = play.leaderboard(me, &choice, &today, Some("club"), 10).await;
    _ = play.erase_player(me, None).await;
}

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    if let [choices, edits @ ..] = bytes.as_chunks().0 {
        tokio::runtime::Builder::new_current_thread()
            .build()
            .unwrap()
            .block_on(run(*choices, edits));
    }
});
