// Making a room, and finding one by its code.

/** @import { Pack, Schemas } from "../types.js" */
import { call } from "../api.js";
import { openDialog } from "../dialog.js";
import { field, form, h, select } from "../dom.js";
import { attempt, noticeLine } from "../notice.js";
import { linkTo } from "../place.js";
import { requirePlayer } from "../play/player.js";
import { Refused } from "../refusals.js";
import { counted, presetName } from "../words.js";
import { nameInput } from "./settings.js";

export const STYLES = { race: "Race: a board each", together: "Together: one board for all" };
const MINUTES = [1, 2, 3, 5, 10, 20, 60];

/** A field for the name that friends will see. `save` also makes this browser a player. */
export function nameField() {
  const input = nameInput();
  async function save() {
    await requirePlayer();
    if (input.value.trim()) await call("patch", "/v1/players/me", { body: { name: input.value } });
  }
  return { element: field("Your name", input), save };
}

/** For `catch`: why a room is closed to someone is in the server's own words. @param {unknown} error */
export function explained(error) {
  if (error instanceof Refused && error.code === "forbidden") error.message = error.detail;
  return Promise.reject(error);
}

/** @param {Pack} pack @param {string} preset */
export function openHosting(pack, preset) {
  const [notice, name, styles] = [noticeLine(), nameField(), select(Object.entries(STYLES), "race")];
  const lengths = select(MINUTES.map((minutes) => [60 * minutes, counted(minutes, "minute")]), 300);

  async function make() {
    await name.save();
    const body = { pack: pack.id, preset, play: /** @type {Schemas["RoomPlay"]} */ (styles.value), seconds: Number(lengths.value) };
    location.assign(linkTo("room", (await call("post", "/v1/rooms", { body }).catch(explained)).code));
  }

  openDialog("Play with friends",
    h("p", "muted", `${pack.name}, ${presetName(pack, preset)}. Up to 50 play at the same time.`),
    form(() => attempt(notice, make), "stack", name.element, field("How to play", styles), field("Time for a round", lengths), notice, h("button", "primary", "Make a room")),
  );
}

export function openJoining() {
  const [notice, input] = [noticeLine(), h("input", { required: true, autocomplete: "off", autocapitalize: "characters", spellcheck: "false" })];

  /** It takes the whole link too, and the code as it is read aloud. */
  async function find() {
    const code = input.value.replace(/.*\/|[\s-]/g, "") || "?";
    location.assign(linkTo("room", (await call("get", "/v1/rooms/{code}", { path: { code } })).code));
  }

  openDialog("Join a room", form(() => attempt(notice, find), "inline", field("Its code", input), h("button", "primary", "Go")), notice);
  input.focus();
}
