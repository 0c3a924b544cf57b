// The kill table: a page of mutants against the tests that reach them.

import { el, number } from "./dom.js";
import { asStop } from "./lists.js";
import { data, expand } from "./model.js";
import { heading, namesPanel } from "./overview.js";
import { changed, linkToMutant, route } from "./route.js";

const [ROWS, COLUMNS] = [50, 40];
const NAME_SHOWN = 34;

/** In the order of `Mutant.row`: a class, a sign and its meaning. */
const CELLS = [
  ["kills", "●", "kills it"],
  ["passes", "·", "reaches it and passes"],
  ["undecided", "?", "gave no answer"],
];

/**
 * @param {Chosen} chosen
 * @returns {View}
 */
export function killTable({ shown }) {
  const { tests = [], idle = [], redundant = [] } = data.matrix ?? {};
  const rows = paged(shown, "row", ROWS, "Mutants");
  const answers = rows.items.map(
    ({ row }) =>
      new Map(row?.flatMap((places, cell) => expand(places).map((test) => [test, cell]))),
  );
  /** @type {Map<number, number>} */
  const kills = new Map();
  for (const [test, cell] of answers.flatMap((answer) => [...answer])) {
    kills.set(test, (kills.get(test) ?? 0) + Number(cell === 0));
  }
  const ranked = [...kills].sort((a, b) => b[1] - a[1] || a[0] - b[0]).map(([test]) => test);
  const columns = paged(ranked, "column", COLUMNS, "Tests");

  const heads = columns.items.map((test) =>
    el("th", { scope: "col", title: tests[test] }, el("span", {}, narrowed(tests[test]))),
  );
  const links = rows.items.map((mutant, stop) => {
    const place = el("code", {}, `${mutant.file.name}:${mutant.line}`);
    const { change, description } = mutant;
    const what = change ? `${change.original} → ${change.replacement || "(removed)"}` : description;
    const link = el(
      "a",
      { href: linkToMutant(mutant), title: what },
      el("i", mutant.kind),
      place,
      what,
    );
    return asStop(link, stop);
  });
  const body = links.map((link, at) => {
    const cells = columns.items.map((test) => {
      const [name, sign, meaning] = CELLS[answers[at].get(test) ?? -1] ?? [];
      return el("td", name ? { class: name, title: `${tests[test]} ${meaning}` } : {}, sign);
    });
    return el("tr", {}, el("th", { scope: "row" }, link), cells);
  });
  const table = el(
    "table",
    {},
    el("thead", {}, el("tr", {}, el("td"), heads)),
    el("tbody", {}, body),
  );
  const legend = CELLS.map(([, sign, meaning]) => `${sign} ${meaning}`).join("\u2003");
  const node = el(
    "div",
    {},
    heading("Which tests kill which mutants", legend),
    el("div", "pagers", rows.pager, columns.pager),
    el("div", "kill-table", table),
    el(
      "div",
      "panels",
      namesPanel("Tests that kill nothing", idle),
      namesPanel("Tests that kill nothing that others do not", redundant),
    ),
  );
  return { node, stops: links.length, reveal: (stop) => links[stop] };
}

/**
 * Tests differ most in their method, and rows of one method at the end.
 * @param {string} name
 */
function narrowed(name) {
  const own = name.length > NAME_SHOWN ? name.slice(name.indexOf(".") + 1) : name;
  return own.length > NAME_SHOWN ? `${own.slice(0, NAME_SHOWN - 9)}…${own.slice(-8)}` : own;
}

/**
 * @template Item
 * @param {Item[]} all
 * @param {"row" | "column"} name
 * @param {number} size
 * @param {string} noun
 */
function paged(all, name, size, noun) {
  const asked = Number(route().get(name));
  const first = asked > 0 && asked < all.length ? Math.floor(asked) : 0;
  const items = all.slice(first, first + size);
  /** @type {(to: number, rel: string, text: string) => HTMLElement} */
  const link = (to, rel, text) => {
    const href = changed({ column: "", [name]: String(to) });
    return el("a", name === "row" ? { href, rel } : { href }, text);
  };
  const range = `${number(Math.min(first + 1, all.length))}–${number(first + items.length)}`;
  const pager = el(
    "p",
    {},
    `${noun} ${range} of ${number(all.length)}`,
    first > 0 && link(first - size, "prev", "Previous"),
    first + size < all.length && link(first + size, "next", "Next"),
  );
  return { items, pager };
}
