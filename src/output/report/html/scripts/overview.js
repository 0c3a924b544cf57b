// The first page: the scores, where the survivors are, and where to start.

import { card } from "./card.js";
import { button, count, el, number } from "./dom.js";
import { bar, gaps, scores } from "./figures.js";
import { map } from "./map.js";
import {
  classKey,
  className,
  data,
  groupBy,
  isUndetected,
  methodKey,
  methodName,
  mutants,
  tally,
} from "./model.js";
import { linkToMutant } from "./route.js";

const FIRST_ROWS = 8;
const MORE_ROWS = 50;
/** So few undetected mutants need no ranking, and are spelled out. */
const FEW = 4;

/**
 * @param {Chosen} chosen
 * @param {number} width
 * @returns {View}
 */
export function overview(chosen, width) {
  const picture = map(chosen, width);
  const shown = new Set(chosen.shown);
  const removable = data.removable.filter(([place]) => shown.has(mutants[place]));
  const open = chosen.shown.filter(isUndetected);
  const node = el(
    "div",
    "overview",
    scores(tally(mutants), data.scores),
    data.caveats.map((caveat) => el("p", "caveat", caveat)),
    chosen.matching.length > 0 &&
      el("section", {}, heading("Where the survivors are", picture.caption), picture.node),
    open.length <= FEW &&
      el(
        "section",
        "few",
        open.map((mutant) => card(mutant)),
      ),
    el(
      "div",
      "panels",
      panel("Start with these methods", clusters(data.methods, methodKey, chosen), (group) =>
        clusterRow(group, shown, methodName(group[0])),
      ),
      panel("Weakest classes", clusters(data.classes, classKey, chosen), (group) =>
        clusterRow(group, shown, className(group[0])),
      ),
      panel("Can go without any test noticing", removable, removableRow),
      panel("Left out of the score", leftOut(), ([reason, amount]) =>
        el("div", "entry", el("span", { title: reason }, reason), el("span", "what", amount)),
      ),
      namesPanel("Flaky tests", data.flaky),
      namesPanel("Tests that fail unmutated", data.skipped),
    ),
    el(
      "footer",
      {},
      `${count(mutants.length, "mutant")}, ${count(data.tests, "test")} · opflip ${data.version}`,
    ),
  );
  const entries = () => node.querySelectorAll(".few .card, a.entry");
  return {
    node,
    get stops() {
      return entries().length;
    },
    reveal: (stop) => /** @type {HTMLElement} */ (entries()[stop]),
  };
}

/** @param {PageData["removable"][number]} removable */
function removableRow([place, what, isWhole]) {
  const mutant = mutants[place];
  const code = isWhole ? "" : mutant.change?.original;
  const attributes = { class: "entry", href: linkToMutant(mutant), title: what };
  const note = code ? `${mutant.file.name}:${mutant.line}` : what;
  return el("a", attributes, el("code", {}, code || methodName(mutant)), el("span", "what", note));
}

function leftOut() {
  return Object.entries(data.filtered).sort((a, b) => b[1] - a[1]);
}

/**
 * @param {string} title
 * @param {string} caption
 */
export function heading(title, caption) {
  return el("div", "heading", el("h2", {}, title), el("p", {}, caption));
}

/**
 * The mutants of each cluster in which the filters leave something to do.
 * @param {number[]} ranked the place of one mutant of each
 * @param {(mutant: Mutant) => string} keyOf
 * @param {Chosen} chosen
 */
function clusters(ranked, keyOf, { matching, kinds }) {
  const groups = groupBy(matching, keyOf);
  return ranked
    .map((place) => groups.get(keyOf(mutants[place])) ?? [])
    .filter((group) => group.some((mutant) => isUndetected(mutant) && kinds.has(mutant.kind)));
}

/**
 * @param {Mutant[]} group
 * @param {Set<Mutant>} shown
 * @param {string} name
 */
function clusterRow(group, shown, name) {
  const first = group.find((mutant) => isUndetected(mutant) && shown.has(mutant)) ?? group[0];
  const counts = tally(group);
  const attributes = { class: "entry", href: linkToMutant(first), title: first.file.key };
  return el("a", attributes, el("code", {}, name), gaps(counts), bar(counts));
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
function panel(title, items, render) {
  const list = el("div");
  /** @param {number} rows */
  function extend(rows) {
    list.append(...items.slice(list.children.length, list.children.length + rows).map(render));
    more.textContent = `${number(items.length - list.children.length)} more`;
    more.hidden = list.children.length === items.length;
  }
  const more = button("more", () => extend(MORE_ROWS));
  extend(FIRST_ROWS);
  return items.length > 0 && el("section", "panel", el("h2", {}, title), list, more);
}
