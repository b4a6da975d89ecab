// Shows the screen that the URL's fragment names, so that a reload or a link comes back to it.

import { button, fill, h } from "./dom.js";
import { acceptChallenge } from "./games.js";
import { icon } from "./icons.js";
import { attempt, noticeLine } from "./notice.js";
import { applySettings, openSettings } from "./panels/settings.js";
import { gameScreen } from "./screens/game.js";
import { homeScreen } from "./screens/home.js";

const main = h("main");
const tools = h("span", "tools");
let leaving = new AbortController();

async function route() {
  leaving.abort();
  leaving = new AbortController();
  const { signal } = leaving;
  const [, name, id = ""] = location.hash.split("/");
  const notice = noticeLine();
  document.querySelectorAll("dialog").forEach((dialog) => dialog.close());
  fill(tools);
  fill(main, notice);

  await attempt(notice, async () => {
    if (name === "challenge") return acceptChallenge(id);
    const screen = await (name === "game" ? gameScreen(id, signal) : homeScreen());
    if (signal.aborted) return;
    document.title = screen.title;
    fill(tools, ...screen.tools);
    fill(main, screen.element);
    scrollTo(0, 0);
    screen.focus();
  });
  if (notice.textContent && !signal.aborted) {
    const ways = h("div", "buttons", button("primary", route, "Try again"), h("a", { class: "button", href: "#/" }, "All games"));
    fill(main, h("section", "card dead-end", h("h1", {}, "That did not open"), notice, ways));
  }
}

const brand = h("a", { class: "brand", href: "#/" }, h("img", { src: "web/icon.svg", alt: "" }), "guessd");
const settings = button({ class: "icon", "aria-label": "Settings" }, openSettings, icon("settings"));
document.body.append(h("header", {}, brand, tools, settings), main);
applySettings();
addEventListener("hashchange", route);
route();
