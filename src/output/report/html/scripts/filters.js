// The bar of filters. It is made once, so that what is being typed or picked keeps the focus.

import { button, el, number } from "./dom.js";
import { KIND_NAMES, KINDS, mutants, tally } from "./model.js";
import { changed, FILTERS, route, viewName } from "./route.js";

/** @param {(address: string) => void} go */
export function filterBar(go) {
  /** @type {Set<Kind>} */
  let kinds = new Set();
  const totals = tally(mutants);
  const present = KINDS.filter((kind) => totals[kind] > 0);
  /** @param {Record<string, string>} changes */
  const apply = (changes) =>
    go(changed({ view: viewName(), mutant: "", row: "", column: "", ...changes }));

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

  const selects = /** @type {const} */ (["mutator", "package"]).map((name) => {
    const values = [...new Set(mutants.map((mutant) => mutant[name]))].sort();
    const options = values.map((value) => el("option", { value }, value));
    const node = el(
      "select",
      { "aria-label": name },
      el("option", { value: "" }, `All ${name}s`),
      options,
    );
    node.addEventListener("change", () => apply({ [name]: node.value }));
    return { name, node };
  });

  const search = el("input", {
    type: "search",
    placeholder: "Search code, tests, ids",
    "aria-label": "Search",
    spellcheck: "false",
  });
  search.addEventListener("input", () =>
    apply({ q: search.value, view: viewName() === "overview" ? "mutants" : viewName() }),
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
  return { node, search, update };
}
