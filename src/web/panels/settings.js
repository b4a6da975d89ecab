// Settings: the looks, the player's name, moving them to another device, and their data.

import { call } from "../api.js";
import { confirmed, openDialog } from "../dialog.js";
import { button, field, fill, form, h } from "../dom.js";
import { forgetEverything, recall, remember } from "../memory.js";
import { announce, attempt, banner, noticeLine, say } from "../notice.js";
import { redraw } from "../place.js";
import { ownPlayer, requirePlayer } from "../play/player.js";
import { Refused, nullOn } from "../refusals.js";
import { copyBox } from "./copy.js";
import { paletteSwitch, themeChoice } from "./looks.js";

/** It fills with the player's name, unless one has been typed by then. */
export function nameInput() {
  const input = h("input", { maxlength: 32, autocomplete: "nickname", dir: "auto" });
  ownPlayer().then((player) => (input.value ||= player?.name ?? ""), () => null);
  return input;
}

export function openSettings() {
  const name = nameInput();
  const dialog = openDialog("Settings", themeChoice(), paletteSwitch(), naming(name), transfer(name), ownData(() => dialog.close()));
}

/** @param {string} question @param {string} yes */
const mayLeavePlayer = (question, yes) => confirmed(question, [
  "This device will lose its name, stats and open games. If the server still has them, only their code leads back to them.",
  copyBox("The code that you are leaving", recall("token")),
], { yes, no: "Cancel" });

/** Gives up a code that the server does not know. The next game makes a new player. */
export async function startAfresh() {
  if (!(await mayLeavePlayer("Start as a new player?", "Start afresh"))) return;
  remember({ token: "", player: "" });
  fill(banner);
  redraw();
}

/** @param {HTMLInputElement} name */
function naming(name) {
  const notice = noticeLine();
  async function rename() {
    await requirePlayer();
    await call("patch", "/v1/players/me", { body: { name: name.value } });
    say(notice, "Saved.");
    redraw();
  }
  return h("div", "stack", form(() => attempt(notice, rename), "inline", field("Your name on leaderboards", name), h("button", {}, "Save")), notice);
}

/** @param {HTMLInputElement} name */
function transfer(name) {
  const [notice, shown] = [noticeLine(), h("div", "stack")];
  const code = h("input", { required: true, autocomplete: "off", autocapitalize: "off", spellcheck: "false" });

  async function showCode() {
    await requirePlayer();
    fill(shown, copyBox("Your code, which is as good as a password", recall("token")), button("", () => attempt(notice, replaceCode), "Get a new code"));
  }

  async function replaceCode() {
    if (!(await confirmed("Get a new code?", ["The old one stops working, and so do your other devices until they have the new one."], { yes: "New code", no: "Cancel" }))) return;
    remember(await call("post", "/v1/players/me/token"));
    await showCode();
  }

  /** @param {string} token @param {{ id: string, name: string | null }} player */
  async function becomeOnceAgreed(token, player) {
    if (recall("token") && recall("token") !== token && !(await mayLeavePlayer("Replace this device's player?", "Replace"))) return;
    remember({ token, player: player.id });
    fill(banner);
    [name.value, code.value] = [player.name ?? "", ""];
    fill(shown);
    say(notice, "This device now has that player's stats.");
    redraw();
  }

  async function useCode() {
    const token = code.value.trim();
    const player = /^\w+$/.test(token) && (await call("get", "/v1/players/me", { token }).catch(nullOn("unauthorized", "forbidden")));
    if (!player) throw new Refused("unauthorized", "No player has that code. Copy the whole of it, and nothing else.");
    becomeOnceAgreed(token, player);
  }

  return h("div", "stack",
    h("h3", {}, "Take your stats to another device"),
    button("", () => attempt(notice, showCode), "Show my code"),
    shown,
    form(() => attempt(notice, useCode), "inline", field("Or enter the code from another", code), h("button", {}, "Use it")),
    notice,
  );
}

/** @param {() => void} close */
function ownData(close) {
  const notice = noticeLine();
  /** A deletion has been sent, and its answer was lost. */
  let isInDoubt = false;

  /** @param {string} done */
  const unknownCode = (done) => new Refused("unauthorized", isInDoubt
    ? "This code no longer works. Your earlier try may have deleted your data, but its answer was lost."
    : `This code no longer works, so nothing was ${done}. If you have a new one, enter it above.`);

  /** @param {string} news */
  async function clearDevice(news) {
    forgetEverything();
    close();
    history.replaceState(null, "", "#/");
    redraw();
    announce(news);
  }

  /** From the server first, so that a failure there leaves the token to try again with. */
  async function erase() {
    const token = recall("token");
    try {
      if (token) await call("delete", "/v1/players/me", { token });
    } catch (error) {
      if (!(error instanceof Refused)) throw error;
      isInDoubt ||= error.isDoubtful;
      if (error.code !== "unauthorized") throw error;
      throw Object.assign(unknownCode("deleted"), { alternative: { label: "Clear this device", action: () => clearDevice("This device is cleared.") } });
    }
    await clearDevice("Your data is deleted.");
  }

  async function download() {
    if (!recall("token")) return say(notice, "The server has nothing of yours yet.");
    const data = await call("get", "/v1/players/me/export").catch(nullOn("unauthorized"));
    if (!data) throw unknownCode("downloaded");
    const json = JSON.stringify(data, null, 2);
    h("a", { href: URL.createObjectURL(new Blob([json], { type: "application/json" })), download: "guessd.json" }).click();
  }
  const consequences = [
    "Your name, stats, streaks and places on leaderboards go from the server, on every device. This browser forgets its games, challenges and settings.",
    "It cannot be undone.",
  ];
  const ask = async () => (await confirmed("Delete your data?", consequences, { yes: "Delete", no: "Cancel" })) && attempt(notice, erase);
  return h("div", "stack", h("h3", {}, "Your data"), button("", () => attempt(notice, download), "Download my data"), button("danger", ask, "Delete my data"), notice);
}
