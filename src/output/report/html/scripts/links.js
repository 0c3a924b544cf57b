// Follows the page's links, so that the place that they leave is stored first.

import { el } from "./dom.js";
import { visit } from "./place.js";
import { changed, isHere, route } from "./route.js";

/** @type {WeakMap<Element, {changes: Record<string, string>, staysPut: boolean}>} */
const variations = new WeakMap();

/**
 * A link to this place shown another way, with the same mutant chosen and the same things open.
 * @param {Record<string, string>} changes
 * @param {string} text
 * @param {boolean} staysPut or else it scrolls to the chosen mutant
 */
export function variation(changes, text, staysPut) {
  const link = el("a", { class: "variation", href: changed(changes) }, text);
  variations.set(link, { changes, staysPut });
  return link;
}

/** The chosen mutant changes without a drawing, and these links name it. */
export function refreshVariations() {
  for (const link of document.querySelectorAll(".variation")) {
    link.setAttribute("href", changed(variations.get(link)?.changes ?? {}));
  }
}

export function listenToLinks() {
  addEventListener("click", (event) => {
    const link = event.target instanceof Element && event.target.closest("a");
    if (!link || event.ctrlKey || event.metaKey || event.shiftKey || event.altKey) {
      return;
    }
    event.preventDefault();
    const varied = variations.get(link);
    if (varied?.staysPut) {
      visit(link.hash, { carries: ["arrival", "opened", "scroll"], keepsFocus: true });
    } else if (!isHere(link.hash)) {
      visit(link.hash, { carries: varied && ["arrival", "opened"] });
    } else if (!route().has("mutant")) {
      scrollTo(0, 0);
    }
  });
}
