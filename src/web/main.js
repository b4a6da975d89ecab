// Shows the screen that the URL names.

/** @import { Screen } from "./types.js" */
import { button, fill, h } from "./dom.js";
import { icon } from "./icons.js";
import { load } from "./load.js";
import { onChangeInAnotherTab, recall } from "./memory.js";
import { announce, attempt, banner, noticeLine } from "./notice.js";
import { applyLooks } from "./panels/looks.js";
import { moveOn, partsOfPlace } from "./place.js";
import { gameScreen } from "./screens/game.js";
import { homeScreen } from "./screens/home.js";

const main = h("main");
const tools = h("span", "tools");

/** Null where the link only leads on to a game. @param {AbortSignal} signal @returns {Promise<Screen | null>} */
async function screenHere(signal) {
  const [name, id = "", preset = "", date = ""] = partsOfPlace();
  if (name === "game") return gameScreen(id, signal);
  if (name === "challenge") return (await load(import("./screens/challenge.js"))).challengeScreen(id.toLowerCase(), signal);
  if (name === "daily") return (await load(import("./screens/invitation.js"))).invitationScreen({ pack: id, preset }, date, signal);
  if (name === "room") return (await load(import("./screens/room.js"), "room")).roomScreen(id, signal);
  return homeScreen();
}

/** @param {Screen} screen */
function show(screen) {
  document.title = screen.title;
  fill(tools, ...(screen.tools ?? []));
  fill(main, screen.element);
  scrollTo(0, 0);
  screen.focus();
}

function draw() {
  const [signal, notice] = [moveOn(), noticeLine()];
  applyLooks();
  fill(tools);
  fill(main, h("section", "card narrow opening", h("h1", {}, "That did not open"), notice, h("a", { class: "button", href: "#/" }, "All games")));
  attempt(notice, async () => {
    const screen = await screenHere(signal);
    if (screen && !signal.aborted) show(screen);
  });
}

function arrive() {
  document.querySelectorAll("dialog").forEach((dialog) => dialog.close());
  draw();
}

/** @param {"openSettings" | "startAfresh"} name */
const fromSettings = (name) => () => load(import("./panels/settings.js")).then((module) => module[name](), ({ message, alternative }) =>
  announce(`${message} `, button("", alternative.action, alternative.label)));

let announcedToken = "";
function announceUnknownToken() {
  if (announcedToken === recall("token")) return;
  announcedToken = recall("token");
  announce("The server does not know this device's code, so new games count nowhere. If you have a new code, enter it in Settings. ", button("", fromSettings("startAfresh"), "Start afresh"));
}

const brand = h("a", { class: "brand", href: "#/" }, h("img", { src: "web/icon.svg", alt: "" }), "guessd");
const settings = button({ class: "icon", "aria-label": "Settings" }, fromSettings("openSettings"), icon("settings"));
document.body.append(h("header", {}, brand, tools, settings), banner, main);
addEventListener("hashchange", arrive);
addEventListener("redraw", draw);
addEventListener("unknown-token", announceUnknownToken);
onChangeInAnotherTab(({ isErased, hasNewPlayer }) => {
  if (isErased) history.replaceState(null, "", "#/");
  if (isErased || hasNewPlayer) arrive();
  else applyLooks();
});
draw();
