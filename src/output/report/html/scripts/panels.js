// Headings, and the boxes that show the first few of a list.

import { button, el, number } from "./dom.js";
import { place, redraw } from "./place.js";

const FIRST_ROWS = 8;
const MORE_ROWS = 50;

/**
 * @param {string} title
 * @param {string} caption
 */
export function heading(title, caption) {
  return el("div", "heading", el("h2", {}, title), el("p", {}, caption));
}

/**
 * @param {string} title
 * @param {string[]} names
 */
export function namesPanel(title, names) {
  return panel(title, names, (name) => el("div", "entry", el("code", { title: name }, name)));
}

/**
 * @template Item
 * @param {string} title
 * @param {Item[]} items
 * @param {(item: Item) => HTMLElement} render
 */
export function panel(title, items, render) {
  const rows = place.opened[title] ?? FIRST_ROWS;
  const entries = items.slice(0, rows).map(render);
  entries.forEach((entry, at) => {
    entry.dataset.key = `${title} ${at}`;
  });
  const rest = items.length - entries.length;
  const next = rest ? rows + MORE_ROWS : FIRST_ROWS;
  const more = button(
    { class: "more", "data-control": title },
    (node) => redraw({ opened: { ...place.opened, [title]: next } }, node),
    rest ? `${number(rest)} more` : "Fewer",
  );
  return (
    items.length > 0 &&
    el("section", "panel", el("h2", {}, title), entries, items.length > FIRST_ROWS && more)
  );
}
