// A view's rows, which the cursor and the scroll position refer to.

import { el } from "./dom.js";

const CHUNK = 50;
/** The browser's own search sees only what has been made. */
const EAGER_CHUNKS = 4;

/**
 * @param {Mutant} mutant
 * @returns {Row & {mutant: Mutant}}
 */
export function mutantRow(mutant) {
  return { key: `${mutant.id} in ${mutant.file.key}`, isStop: true, mutant };
}

/**
 * Rows that are all in `node` already.
 * @param {HTMLElement} node
 * @param {[Row, HTMLElement][]} made
 * @returns {View}
 */
export function madeRows(node, made) {
  made.forEach(([, element], index) => {
    element.dataset.row = String(index);
  });
  return { node, rows: made.map(([row]) => row), reveal: (index) => made[index][1] };
}

/**
 * A long list, whose rows are made as they come near the screen.
 * @template {Row} Item
 * @param {Item[]} items
 * @param {(item: Item) => HTMLElement} render
 * @param {(item: Item) => number} heightOf a guess, in pixels
 * @returns {View}
 */
export function lazyList(items, render, heightOf) {
  const node = el("div");
  /** @type {HTMLElement[]} */
  const rows = [];
  /** @type {HTMLElement[]} */
  const chunks = [];

  /** @param {number} chunk */
  function fill(chunk) {
    const first = chunk * CHUNK;
    if (chunks[chunk] && !rows[first]) {
      items.slice(first, first + CHUNK).forEach((item, offset) => {
        rows[first + offset] = chunks[chunk].appendChild(render(item));
        rows[first + offset].dataset.row = String(first + offset);
      });
      chunks[chunk].style.height = "";
      watcher.unobserve(chunks[chunk]);
    }
  }

  const watcher = new IntersectionObserver(
    (sightings) => {
      for (const { target } of sightings.filter((sighting) => sighting.isIntersecting)) {
        fill(chunks.indexOf(/** @type {HTMLElement} */ (target)));
      }
    },
    { rootMargin: "1500px" },
  );
  for (let first = 0; first < items.length; first += CHUNK) {
    const chunk = node.appendChild(el("div"));
    const height = items.slice(first, first + CHUNK).reduce((sum, item) => sum + heightOf(item), 0);
    chunk.style.height = `${height}px`;
    chunks.push(chunk);
    watcher.observe(chunk);
  }
  for (let chunk = 0; chunk < EAGER_CHUNKS; chunk++) {
    fill(chunk);
  }

  /**
   * Makes the row's neighbours too, or they would push it off the screen a moment later.
   * @param {number} index
   */
  function reveal(index) {
    for (let step = -2; step <= 2; step++) {
      fill(Math.floor(index / CHUNK) + step);
    }
    return rows[index];
  }
  return { node, rows: items, reveal };
}
