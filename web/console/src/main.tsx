// Starts the console.

import "guessd-site/src/styles/base.css";
import "guessd-site/src/styles/controls.css";
import "guessd-site/src/styles/cards.css";
import "guessd-site/src/styles/panels.css";
import { render } from "preact";
import { App } from "./app";
import "./styles/frame.css";
import "./styles/forms.css";
import "./styles/screens.css";

// A dropped file would otherwise replace the console.
for (const type of ["dragover", "drop"]) addEventListener(type, (event) => event.preventDefault());

render(<App />, document.body);
