// How the page looks, and who is playing.

import { Refused, call } from "../api.js";
import { openDialog } from "../dialog.js";
import { button, field, fill, form, h, toggle } from "../dom.js";
import { NO_PLAYER, signUp } from "../games.js";
import { recall, remember } from "../memory.js";
import { attempt, noticeLine, say } from "../notice.js";
import { copyBox } from "./copy.js";

export function applySettings() {
  document.documentElement.classList.toggle("colour-blind", recall("colourBlind"));
  document.documentElement.classList.toggle("plain-pegs", !recall("pegNumbers"));
}

/** @param {string} label @param {"colourBlind" | "pegNumbers"} name */
const settingSwitch = (label, name) => toggle(label, recall(name), (isOn) => {
  remember(name, isOn);
  applySettings();
});

export const pegNumbersSwitch = () => settingSwitch("Numbers", "pegNumbers");

export function openSettings() {
  const [notice, shown] = [noticeLine(), h("div")];
  const name = h("input", { maxlength: 32, autocomplete: "nickname" });
  const code = h("input", { required: true, autocomplete: "off", spellcheck: "false" });

  async function requirePlayer() {
    await signUp();
    if (!recall("token")) throw new Refused("forbidden", NO_PLAYER);
  }

  async function rename() {
    await requirePlayer();
    await call("patch", "/v1/players/me", { body: { name: name.value } });
    say(notice, "Saved.");
  }

  async function showCode() {
    await requirePlayer();
    fill(shown, await copyBox("Your code, which is as good as a password", recall("token")));
  }

  async function useCode() {
    const token = code.value.trim();
    if (!/^\w+$/.test(token)) throw new Refused("unauthorized", "That is not a code. Copy the whole of it, and nothing else.");
    name.value = (await call("get", "/v1/players/me", { token })).name ?? "";
    remember("token", token);
    say(notice, "This device now has that player's stats.");
  }

  openDialog("Settings",
    settingSwitch("Color-blind palette", "colourBlind"),
    form(() => attempt(notice, rename), "inline", field("Your name on leaderboards", name), h("button", {}, "Save")),
    h("h3", {}, "Take your stats to another device"),
    button("", () => attempt(notice, showCode), "Show my code"),
    shown,
    form(() => attempt(notice, useCode), "inline", field("Or enter the code from another", code), h("button", {}, "Use it")),
    notice,
  );
  if (recall("token")) call("get", "/v1/players/me").then((player) => (name.value ||= player.name ?? ""), () => null);
}
