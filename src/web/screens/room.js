// A room: its lobby, the countdown, and the player's game beside the others' colours.

/** @import { Screen } from "../types.js" */
import { call } from "../api.js";
import { fill, h } from "../dom.js";
import { recall } from "../memory.js";
import { attempt, noticeLine } from "../notice.js";
import { lobby, memberName } from "../panels/lobby.js";
import { rivalsPanel } from "../panels/rivals.js";
import { adopt } from "../play/games.js";
import { ownId } from "../play/player.js";
import { RoomFeed } from "../play/room-feed.js";
import { nullOn } from "../refusals.js";
import { outcomeWords } from "../words.js";
import { boardOf, packOf, playScreen } from "./game.js";

const TICK_MS = 200;
const TROUBLES = { connected: "", lost: "The connection is lost. Trying again…", gone: "This room has closed." };

/** @param {string} typedCode @param {AbortSignal} signal @returns {Promise<Screen>} */
export async function roomScreen(typedCode, signal) {
  const [first] = await Promise.all([call("get", "/v1/rooms/{code}", { path: { code: typedCode } }), ownId()]);
  const { code } = first;
  const pack = await call("get", "/v1/packs/{pack}", { path: { pack: first.pack } });
  const feed = new RoomFeed(first, show, signal);
  const [hall, rivals, notice] = [lobby(pack, feed), rivalsPanel(), noticeLine()];
  const [trouble, clock, news] = [h("p", { class: "trouble", role: "alert" }), h("p", { class: "clock", role: "timer" }), h("p", { class: "muted news", role: "status" })];
  const [stage, tools] = [h("div"), h("span", "tools")];
  const element = h("div", "room", h("h1", "unseen", `Room ${code}`), trouble, clock, rivals.element, news, hall.element, notice, stage);

  /** The round that `stage` is for, and the game once it has come. @type {{ number: number, stay: AbortController, isAsked?: boolean, screen?: ReturnType<typeof playScreen> }} */
  let staged = { number: 0, stay: new AbortController() };
  let wasOver = first.round?.over;
  // One who has left may have a result, but is given no game.
  const isMember = () => feed.room.members.some(({ id }) => id === recall("player"));
  const ownResult = () => feed.room.round?.results.find(({ player }) => player === recall("player") && isMember());

  async function fetchGame(own = staged) {
    const game = await call("get", "/v1/rooms/{code}/games/me", { path: { code } }).catch(nullOn("round_not_started", "game_not_found"));
    // The replica that answered may have a clock that is behind.
    if (!game) return void setTimeout(() => (own.isAsked = feed.room.round?.over), 500);
    const itsPack = await packOf(game);
    const makeBoard = await boardOf(itsPack, game);
    if (own !== staged) return;
    if (!game.reveal) adopt(game);
    own.screen = playScreen(itsPack, game, makeBoard, true, AbortSignal.any([signal, own.stay.signal]));
    fill(stage, own.screen.element);
    fill(tools, ...(own.screen.tools ?? []));
    if (!game.reveal) own.screen.focus();
    show();
  }

  function tick() {
    const { round } = feed.room;
    const isInPlay = round?.over === false;
    const [toStart = 0, toEnd = 0] = [round?.starts_at, round?.ends_at].map((time) => Math.max(0, Math.ceil((Date.parse(time ?? "") - feed.now) / 1000)));
    const isCountingDown = isInPlay && toStart > 0;
    clock.hidden = !isInPlay;
    clock.classList.toggle("countdown", isCountingDown);
    clock.textContent = isCountingDown ? String(Math.min(3, toStart)) : `${Math.floor(toEnd / 60)}:${String(toEnd % 60).padStart(2, "0")}`;
    if (isCountingDown || staged.isAsked || !ownResult() || feed.state !== "connected") return;
    staged.isAsked = true;
    attempt(notice, () => fetchGame(), staged);
  }

  /** Reads the game again where the room is ahead of it. */
  async function followRoom() {
    const [match, result] = [staged.screen?.match, ownResult()];
    if (!match || !result) return;
    if (result.marks.length > match.game.turns.length || (feed.room.round?.over && !match.game.reveal)) await match.read();
    const turn = match.game.turns.at(-1);
    if (feed.room.round?.over) news.textContent = "";
    else if (feed.room.play === "together") news.textContent = turn ? `Guess ${turn.number} was by ${memberName(feed.room, turn.player)}.` : "Anyone may guess.";
    else news.textContent = result.status === "playing" ? "" : `${outcomeWords(result.status, result.marks.length)}. Waiting for the others.`;
  }

  function show() {
    const [{ room }, result] = [feed, ownResult()];
    const number = result ? (room.round?.number ?? 0) : 0;
    if (number !== staged.number) {
      staged.stay.abort();
      staged = { number, stay: new AbortController() };
      [stage, tools, news, notice].forEach((part) => fill(part));
    }
    trouble.textContent = TROUBLES[feed.state];
    hall.element.hidden = feed.state === "gone" || (result !== undefined && room.round?.over === false);
    element.classList.toggle("as-guest", room.play === "together" && room.host !== recall("player"));
    hall.show();
    rivals.show(room);
    tick();
    const hasEnded = room.round?.over && !wasOver;
    wasOver = room.round?.over;
    followRoom().then(() => hasEnded && hall.heading.focus());
  }

  await feed.check();
  const ticking = setInterval(() => (signal.aborted ? clearInterval(ticking) : tick()), TICK_MS);
  return { title: `Room ${code} · guessd`, element, tools: [tools], focus: () => (hall.element.hidden ? staged.screen?.focus() : hall.heading.focus()) };
}
