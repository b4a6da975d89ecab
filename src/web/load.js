// Parts of the page that only some games need.

import { h } from "./dom.js";
import { Refused } from "./refusals.js";

/** @param {string} name @returns {Promise<unknown>} */
function styleSheet(name) {
  const href = `web/styles/${name}.css`;
  if (document.querySelector(`link[href="${href}"]`)) return Promise.resolve();
  const link = document.head.appendChild(h("link", { rel: "stylesheet", href }));
  return new Promise((onload, onerror) => Object.assign(link, { onload, onerror }));
}

/**
 * A browser remembers that a module failed to load, so only a reload can try again.
 * @template Module @param {Promise<Module>} module @param {string[]} styles
 */
export async function load(module, ...styles) {
  try {
    return (await Promise.all([module, ...styles.map(styleSheet)]))[0];
  } catch {
    throw Object.assign(new Refused("offline"), { mayPass: false, alternative: { label: "Reload", action: async () => location.reload() } });
  }
}
