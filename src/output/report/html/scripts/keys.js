// The keyboard, and the dialog that lists it.

import { step } from "./cursor.js";
import { button, el } from "./dom.js";

const KEYS = [
  ["j k", "next and previous mutant or row"],
  ["Enter", "open it in the source"],
  ["] [", "next and previous file or page"],
  ["1 2 3 4", "the views"],
  ["/", "search; Enter goes to the best match"],
  ["t", "light or dark"],
  ["?", "this list"],
];

export function helpDialog() {
  const rows = KEYS.flatMap(([keys, meaning]) => [
    el(
      "dt",
      {},
      keys.split(" ").map((key) => el("kbd", {}, key)),
    ),
    el("dd", {}, meaning),
  ]);
  const close = button("more", () => dialog.close(), "Close");
  const dialog = el(
    "dialog",
    { "aria-label": "Keys" },
    el("h2", {}, "Keys"),
    el("dl", {}, rows),
    close,
  );
  return dialog;
}

/** @param {string} selector */
function click(selector) {
  const element = document.querySelector(selector);
  if (element instanceof HTMLElement) {
    element.click();
  }
}

/** @param {{search: HTMLInputElement, goToFirstMatch: () => void}} filters */
export function listenToKeys({ search, goToFirstMatch }) {
  /** @type {Record<string, () => void>} */
  const actions = {
    j: () => step(1),
    k: () => step(-1),
    "]": () => click("a[rel=next]"),
    "[": () => click("a[rel=prev]"),
    "/": () => {
      search.focus();
      search.select();
    },
    t: () => click("#theme"),
    "?": () => click("#help"),
  };
  for (const view of [1, 2, 3, 4]) {
    actions[view] = () => click(`nav a:nth-child(${view})`);
  }
  addEventListener("keydown", (event) => {
    const { key, target } = event;
    // Some layouts type brackets with AltGr, which counts as both Ctrl and Alt.
    const isShortcut =
      (event.ctrlKey || event.metaKey || event.altKey) && !event.getModifierState("AltGraph");
    if (isShortcut || event.isComposing || document.querySelector("dialog[open]")) {
      return;
    }
    if (target instanceof HTMLInputElement || target instanceof HTMLSelectElement) {
      if (key === "Enter" && target === search) {
        event.preventDefault();
        goToFirstMatch();
      } else if (key === "Escape") {
        event.preventDefault();
        target.blur();
      }
    } else if (key === "Enter") {
      if (!(target instanceof HTMLAnchorElement || target instanceof HTMLButtonElement)) {
        // The next place may give the focus to a link, which this key would then follow.
        event.preventDefault();
        click("a.chosen, .chosen > header a");
      }
    } else if (Object.hasOwn(actions, key)) {
      event.preventDefault();
      // The other keys would fill the history, or flicker.
      if (!event.repeat || "jk".includes(key)) {
        actions[key]();
      }
    }
  });
}
