// Starts the page, once it has its language.

import { render } from "preact";
import { App, draw } from "./app";
import { loadLanguage } from "./language/catalogue";
// Where two rules are equally specific the later one wins, so the order of the stylesheets matters.
import "./styles/base.css";
import "./styles/controls.css";
import "./styles/cards.css";
import "./styles/home.css";
import "./styles/game.css";
import "./styles/rows.css";
import "./styles/keys.css";
import "./styles/cells.css";
import "./styles/motion.css";
import "./styles/panels.css";

const RETRY_MS = 5000;

function start(): void {
  render(<App />, document.getElementById("page") ?? document.body);
  draw();
}

// With no sentences there is no way to say what has failed, and only a reload can try again.
loadLanguage().then(start, () => setTimeout(() => location.reload(), RETRY_MS));
