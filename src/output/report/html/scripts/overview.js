// The first page: the scores, where the survivors are, and where to start.

import { card } from "./card.js";
import { count, el } from "./dom.js";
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
import { heading, namesPanel, panel } from "./panels.js";
import { linkToMutant } from "./route.js";
import { madeRows, mutantRow } from "./rows.js";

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
  /** @type {[Row, HTMLElement][]} */
  const few = open.length <= FEW ? open.map((mutant) => [mutantRow(mutant), card(mutant)]) : [];
  const node = el(
    "div",
    "overview",
    scores(tally(mutants), data.scores),
    data.caveats.map((caveat) => el("p", "caveat", caveat)),
    chosen.matching.length > 0 &&
      el("section", {}, heading("Where the survivors are", picture.caption), picture.node),
    el(
      "section",
      "few",
      few.map(([, element]) => element),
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
  /** @type {[Row, HTMLElement][]} */
  const entries = [...node.querySelectorAll("a")].flatMap((link) =>
    link.dataset.key ? [[{ key: link.dataset.key, isStop: true }, link]] : [],
  );
  return madeRows(node, [...few, ...entries]);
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
