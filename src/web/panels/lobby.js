// A room between its rounds: who is here, how the last round went, and the way in for others.

/** @import { Pack, Room, Schemas } from "../types.js" */
/** @import { RoomFeed } from "../play/room-feed.js" */
import { call } from "../api.js";
import { confirmed } from "../dialog.js";
import { button, fill, form, h, table } from "../dom.js";
import { icon } from "../icons.js";
import { recall } from "../memory.js";
import { attempt, noticeLine } from "../notice.js";
import { fullLinkTo, linkTo } from "../place.js";
import { counted, duration, outcomeWords, playerName, presetName, spelled } from "../words.js";
import { copyBox } from "./copy.js";
import { STYLES, explained, nameField } from "./friends.js";

/** One who has left may still be named by their result. @param {Room} room @param {string | null} id */
export function memberName({ members, round }, id) {
  const result = round?.results.find(({ player, name }) => player === id && name);
  const known = members.find((member) => member.id === id) ?? (result && { id: result.player, name: result.name });
  return known ? playerName(known, recall("player")) : "Someone who has left";
}

/** @param {Pack} pack @param {RoomFeed} feed */
export function lobby(pack, feed) {
  const { code, preset, play, seconds } = feed.room;
  const [path, notice, name] = [{ code }, noticeLine(), nameField()];
  const [heading, results, members, waiting] = [h("h2", { tabindex: -1 }), h("div", "stack"), h("ul", "members"), h("p", "muted")];

  async function join() {
    await name.save();
    await call("put", "/v1/rooms/{code}/members/me", { path }).catch(explained);
    await feed.check();
  }

  async function leave() {
    await call("delete", "/v1/rooms/{code}/members/me", { path });
    location.assign(linkTo());
  }

  /** @param {Schemas["RoomMember"]} member */
  async function remove(member) {
    if (!(await confirmed(`Remove ${playerName(member, null)}?`, ["That player cannot come back to this room."], { yes: "Remove", no: "Cancel" }))) return;
    attempt(notice, () => call("delete", "/v1/rooms/{code}/members/{id}", { path: { code, id: member.id } }));
  }

  const joining = form(() => attempt(notice, join), "inline", name.element, h("button", "primary", "Join"));
  const start = button("primary", () => attempt(notice, async () => feed.learn(await call("post", "/v1/rooms/{code}/rounds", { path }))));
  const leaving = button("quiet", () => attempt(notice, leave), "Leave the room");
  const element = h("section", "card narrow lobby",
    heading, results, joining, start, waiting, notice, members,
    h("p", "room-code", h("small", {}, "Room code"), h("b", { translate: "no" }, `${code.slice(0, 4)} ${code.slice(4)}`)),
    copyBox("The link to send", fullLinkTo("room", code)),
    h("small", {}, `${pack.name}, ${presetName(pack, preset)} · ${STYLES[play]} · ${seconds % 60 ? duration(seconds) : counted(seconds / 60, "minute")} a round`),
    leaving,
  );
  let drawnMembers = "";

  function show() {
    const [{ room }, me] = [feed, recall("player")];
    const [isMember, isHost, isInPlay] = [room.members.some(({ id }) => id === me), room.host === me, room.round?.over === false];
    heading.textContent = room.round?.over ? verdict(room) : isInPlay ? "A round is in play" : "Waiting for friends";
    fill(results, ...(room.round?.over ? outcome(pack, room) : []));
    [joining.hidden, leaving.hidden, start.hidden] = [isMember, !isMember, !isHost || isInPlay];
    start.textContent = room.round ? "Rematch" : "Start";
    waiting.textContent = !isMember ? "" : isInPlay ? "You play from the next round." : isHost ? "" : `${memberName(room, room.host)} starts the next round.`;
    // Drawing them again would take the focus from a button.
    if (drawnMembers === (drawnMembers = JSON.stringify([room.members, me]))) return;
    fill(members, ...room.members.map((member) => h("li", {},
      h("bdi", {}, playerName(member, me)),
      h("small", {}, [member.id === room.host && "host", member.wins > 0 && counted(member.wins, "win")].filter(Boolean).join(" · ")),
      isHost && member.id !== me && button({ class: "icon quiet", "aria-label": `Remove ${playerName(member, me)}` }, () => remove(member), icon("absent")),
    )));
  }

  return { element, heading, show };
}

/** @param {Room} room */
function verdict(room) {
  const winners = room.round?.results.filter(({ rank }) => rank === 1) ?? [];
  if (!winners.length) return "Nobody solved it";
  if (room.play === "together") return "Solved together!";
  return winners.some(({ player }) => player === recall("player")) ? "You won the round!" : `${winners.map(({ player }) => memberName(room, player)).join(" and ")} won the round`;
}

/** @param {Pack} pack @param {Room} room */
function outcome(pack, room) {
  const { secret, results = [] } = room.round ?? {};
  const rows = results.toSorted((a, b) => (a.rank ?? Infinity) - (b.rank ?? Infinity) || 0).map(({ player, rank, status, marks, seconds }) => ({
    cells: [String(rank ?? "–"), memberName(room, player), outcomeWords(status, marks.length), rank ? duration(seconds ?? 0) : ""],
    isOwn: player === recall("player"),
  }));
  return [
    secret && h("p", {}, "The answer was ", h("b", {}, spelled(pack, secret)), "."),
    room.play === "race" && rows.length > 0 && table(["Rank", "Player", "Result", "Time"], rows),
  ];
}
