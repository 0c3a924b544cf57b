// The bar of filters. It is made once, so that what is being typed or picked keeps the focus.

import { moveTo } from "./cursor.js";
import { button, el, number } from "./dom.js";
import { KIND_NAMES, KINDS, mutants, tally } from "./model.js";
import { place, visit } from "./place.js";
import { choosing, FILTERS, linkTo, linkToMutant, namedIn, route, viewName } from "./route.js";
import { bestFirst, CHOICES, choose } from "./selection.js";

export function filterBar() {
  /** @type {Set<Kind>} */
  let kinds = new Set();
  const totals = tally(mutants);
  const present = KINDS.filter((kind) => totals[kind] > 0);
  /** @type {Place | null} Back should undo a whole search, not each letter of it. */
  let unfinished = null;

  /**
   * @param {Record<string, string>} changes
   * @param {boolean} mayGoOn as typing does
   */
  function apply(changes, mayGoOn = false) {
    const all = { row: "", column: "", ...changes };
    const { target } = namedIn(route());
    // A search starts from its best match. Other filters keep the chosen mutant if it passes them.
    const stays =
      target && !changes.q && choose(route(choosing(target, all))).shown.includes(target);
    const replaces = mayGoOn && unfinished === place;
    visit(choosing(stays ? target : undefined, all), { replaces, keepsFocus: true });
    unfinished = mayGoOn ? place : null;
  }

  function goToFirstMatch() {
    const query = route().get("q")?.trim();
    if (query && viewName() === "overview") {
      visit(linkTo("mutants"), { keepsFocus: true });
    }
    if (!query || viewName() !== "source") {
      moveTo(() => true);
      return;
    }
    const chosen = choose();
    const found = bestFirst(chosen.shown, chosen);
    const best = found.filter((mutant) => chosen.rankOf(mutant) === chosen.rankOf(found[0]));
    const near = best.find((mutant) => mutant.file === chosen.file);
    if (near) {
      moveTo(({ mutant }) => mutant === near);
    } else if (best.length > 0) {
      visit(linkToMutant(best[0]), { replaces: unfinished === place });
    }
  }

  const chips = present.map((kind) => {
    const amount = el("b");
    const toggle = () => {
      // From the unfiltered whole, a click picks one. Taking the last one away brings everything back.
      const isAll = !route().has("status") && present.every((other) => kinds.has(other));
      const next = present.filter((other) =>
        isAll ? other === kind : kinds.has(other) !== (other === kind),
      );
      apply({ status: (next.length ? next : present).join(",") });
    };
    return { kind, amount, node: button("chip", toggle, el("i", kind), KIND_NAMES[kind], amount) };
  });

  const selects = CHOICES.filter((name) => mutants.some((it) => it[name])).map((name) => {
    const values = [...new Set(mutants.map((mutant) => mutant[name]))].filter(Boolean).sort();
    const options = values.map((value) => el("option", { value }, value));
    const node = el(
      "select",
      { "aria-label": name === "gap" ? "new or accepted" : name },
      el("option", { value: "" }, name === "gap" ? "New and accepted" : `All ${name}s`),
      options,
    );
    node.addEventListener("change", () => apply({ [name]: node.value }, true));
    return { name, node };
  });

  const search = el("input", {
    type: "search",
    placeholder: "Search code, tests, ids",
    "aria-label": "Search",
    spellcheck: "false",
  });
  search.addEventListener("input", () =>
    apply({ q: search.value, ...(viewName() === "overview" && { view: "mutants" }) }, true),
  );
  const clear = button(
    "more",
    () => apply(Object.fromEntries(FILTERS.map((name) => [name, ""]))),
    "Reset",
  );

  /** @param {Chosen} chosen */
  function update(chosen) {
    const [now, counts] = [route(), tally(chosen.matching)];
    kinds = chosen.kinds;
    for (const { kind, amount, node } of chips) {
      node.setAttribute("aria-pressed", String(kinds.has(kind)));
      amount.textContent = number(counts[kind]);
    }
    for (const { name, node } of selects) {
      node.value = now.get(name) ?? "";
    }
    search.value = now.get("q") ?? "";
    clear.hidden = !FILTERS.some((name) => now.has(name));
  }
  const [left, right] = [chips, selects].map((controls) => controls.map((control) => control.node));
  const node = el(
    "div",
    { class: "filters", role: "search" },
    left,
    clear,
    el("span", "spring"),
    right,
    search,
  );
  node.addEventListener("focusout", () => {
    unfinished = null;
  });
  return { node, search, update, goToFirstMatch };
}
