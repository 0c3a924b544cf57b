// The kill table: a page of mutants against the tests that reach them.

import { el, number } from "./dom.js";
import { variation } from "./links.js";
import { data, expand } from "./model.js";
import { heading, namesPanel } from "./panels.js";
import { choosing, linkToMutant, route } from "./route.js";
import { madeRows, mutantRow } from "./rows.js";
import { withNamed } from "./selection.js";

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
export function killTable({ shown, target, rankOf }) {
  const { tests = [], idle = [], redundant = [] } = data.matrix ?? {};
  const listed = withNamed(shown, target).sort((a, b) => rankOf(a) - rankOf(b));
  const rows = paged(listed, "row", ROWS, "Mutants", target);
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
  const links = rows.items.map((mutant) => {
    const place = el("code", {}, `${mutant.file.name}:${mutant.line}`);
    const { change, description } = mutant;
    const what = change ? `${change.original} → ${change.replacement || "(removed)"}` : description;
    return el("a", { href: linkToMutant(mutant), title: what }, el("i", mutant.kind), place, what);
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
    el("div", "kill-table wide", table),
    el(
      "div",
      "panels",
      namesPanel("Tests that kill nothing", idle),
      namesPanel("Tests that kill nothing that others do not", redundant),
    ),
  );
  return madeRows(
    node,
    links.map((link, at) => [mutantRow(rows.items[at]), link]),
  );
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
 * @param {Item} [wanted] decides the page, whichever the address asks for
 */
function paged(all, name, size, noun, wanted) {
  const asked = wanted ? all.indexOf(wanted) : Number(route().get(name));
  const first = asked > 0 && asked < all.length ? Math.floor(asked / size) * size : 0;
  const items = all.slice(first, first + size);
  /** @type {(to: number, rel: string, text: string) => HTMLElement} */
  const link = (to, rel, text) => {
    const node =
      name === "row"
        ? el("a", { href: choosing(undefined, { row: String(to), column: "" }), rel }, text)
        : variation({ column: String(to) }, text, true);
    node.dataset.control = `${rel} ${name}`;
    return node;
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
