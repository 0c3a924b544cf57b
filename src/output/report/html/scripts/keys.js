// The keyboard, and the dialog that lists it.

import { button, el } from "./dom.js";

const KEYS = [
  ["j k", "next and previous mutant or row"],
  ["Enter", "open it in the source"],
  ["] [", "next and previous file or page"],
  ["1 2 3 4", "the views"],
  ["/", "search; Enter goes to the first match"],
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

/**
 * @param {View} view
 * @param {number} stop
 */
export function focusStop(view, stop) {
  const element = view.stops > 0 ? view.reveal(Math.max(0, Math.min(stop, view.stops - 1))) : null;
  if (element) {
    element.dataset.stop ??= String(Math.max(0, Math.min(stop, view.stops - 1)));
    element.focus({ preventScroll: true });
    element.scrollIntoView({ block: "center" });
  }
}

/** @param {string} selector */
function click(selector) {
  const element = document.querySelector(selector);
  if (element instanceof HTMLElement) {
    element.click();
  }
}

/**
 * @param {() => View} currentView
 * @param {HTMLInputElement} search
 */
export function listenToKeys(currentView, search) {
  /** @param {number} by */
  function step(by) {
    const from = document.activeElement?.closest("[data-stop]")?.getAttribute("data-stop");
    focusStop(currentView(), from ? Number(from) + by : 0);
  }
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
    if (
      isShortcut ||
      target instanceof HTMLSelectElement ||
      document.querySelector("dialog[open]")
    ) {
      return;
    }
    if (target === search) {
      if (key === "Enter") {
        event.preventDefault();
        step(1);
      } else if (key === "Escape") {
        event.preventDefault();
        search.blur();
      }
    } else if (key === "Enter") {
      click(".card:focus > header a");
    } else if (Object.hasOwn(actions, key)) {
      event.preventDefault();
      actions[key]();
    }
  });
}
