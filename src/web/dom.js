// Making elements. Strings only ever become text nodes, so nothing is read as markup.

/** @typedef {Node | string | null | undefined | false} Child */
/** @typedef {Record<string, string | number | boolean | null | undefined>} Attributes */

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {string | Attributes} attributes A string is the class.
 * @param {Child[]} children
 */
export function h(tag, attributes = {}, ...children) {
  const element = document.createElement(tag);
  for (const [name, value] of Object.entries(typeof attributes === "string" ? { class: attributes } : attributes)) {
    if (value !== false && value != null) element.setAttribute(name, value === true ? "" : String(value));
  }
  fill(element, ...children);
  return element;
}

/** @param {Element} element @param {Child[]} children */
export function fill(element, ...children) {
  element.replaceChildren(...children.flatMap((child) => child || []));
}

/** @param {string | Attributes} attributes @param {() => unknown} onClick @param {Child[]} children */
export function button(attributes, onClick, ...children) {
  const element = h("button", attributes, ...children);
  element.type = "button";
  element.addEventListener("click", onClick);
  return element;
}

/** @param {() => unknown} onSubmit @param {string} className @param {Child[]} children */
export function form(onSubmit, className, ...children) {
  const element = h("form", className, ...children);
  element.addEventListener("submit", (event) => {
    event.preventDefault();
    onSubmit();
  });
  return element;
}

/** @param {string} label @param {HTMLElement} control */
export const field = (label, control) => h("label", "field", h("span", {}, label), control);

/** @param {[value: string | number, label: string][]} options @param {string | number | null} chosen */
export const select = (options, chosen) =>
  h("select", {}, ...options.map(([value, label]) => h("option", { value, selected: value === chosen }, label)));

/** @param {string} label @param {boolean} checked @param {(checked: boolean) => void} onChange */
export function toggle(label, checked, onChange) {
  const input = h("input", { type: "checkbox", role: "switch", checked });
  input.addEventListener("change", () => onChange(input.checked));
  return h("label", "toggle", input, label);
}

/** @param {string[]} headings @param {{ cells: Child[], isOwn: boolean }[]} rows */
export const table = (headings, rows) => h("table", {},
  h("thead", {}, h("tr", {}, ...headings.map((text) => h("th", { scope: "col" }, text)))),
  h("tbody", {}, ...rows.map(({ cells, isOwn }) => h("tr", isOwn ? "own" : "", ...cells.map((cell) => h("td", {}, cell))))),
);

/** @param {number} share From 0 to 1. @param {string} text */
export function bar(share, text, className = "") {
  const element = h("span", `bar ${className}`, text);
  element.style.setProperty("--share", String(share));
  return element;
}

/** A picture over the first letter of `name`, which shows where there is none. @param {string} name @param {string} [url] */
export function picture(name, url, className = "") {
  const frame = h("span", { class: `picture ${className}`, "aria-hidden": "true" }, [...name][0]);
  if (url) {
    const image = h("img", { src: url, alt: "", loading: "lazy" });
    image.addEventListener("error", () => image.remove());
    image.addEventListener("load", () => frame.classList.add("loaded"));
    frame.append(image);
  }
  return frame;
}
