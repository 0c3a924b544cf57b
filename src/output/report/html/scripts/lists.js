// The list of mutants, and the table of files.

import { CARD_HEIGHT, card } from "./card.js";
import { count, el } from "./dom.js";
import { bar, gaps } from "./figures.js";
import { lazyList } from "./lazy-list.js";
import { data, groupBy, isUndetected, methodKey, mutants, tally } from "./model.js";
import { heading } from "./overview.js";
import { changed, linkTo, route } from "./route.js";

/**
 * @param {Chosen} chosen
 * @returns {View}
 */
export function mutantList({ shown }) {
  const ranks = new Map(data.methods.map((place, rank) => [methodKey(mutants[place]), rank]));
  const open = [...groupBy(shown.filter(isUndetected), methodKey)];
  open.sort((a, b) => (ranks.get(a[0]) ?? 0) - (ranks.get(b[0]) ?? 0));
  const sorted = open.flatMap(([, group]) => group).concat(shown.filter((it) => !isUndetected(it)));
  const list = lazyList(
    sorted,
    (mutant, stop) => asStop(card(mutant), stop),
    () => CARD_HEIGHT,
  );
  const title = heading(count(sorted.length, "mutant"), "The weakest methods first");
  return { node: el("div", "cards", title, list.node), stops: sorted.length, reveal: list.reveal };
}

/**
 * Lets `j` and `k` go on from an element that was reached by the mouse or by Tab.
 * @param {HTMLElement} element
 * @param {number} stop
 */
export function asStop(element, stop) {
  element.dataset.stop = String(stop);
  return element;
}

/**
 * @param {Chosen} chosen
 * @returns {View}
 */
export function fileTable({ matching, kinds }) {
  const groups = [...groupBy(matching, (mutant) => mutant.file)];
  const rows = groups
    .filter(([, group]) => group.some((mutant) => kinds.has(mutant.kind)))
    .map(([file, group]) => {
      const percents = file.scores.map(([percent]) => percent);
      return { file, counts: tally(group), total: group.length, percents };
    });
  /** @type {[string, (row: (typeof rows)[number]) => number][]} the worst first */
  const columns = [
    ["File", (row) => row.file.mutants[0].place],
    ["Mutants", (row) => -row.total],
    ["Survived", (row) => -row.counts.survived],
    ["Not covered", (row) => -row.counts.uncovered],
    ["Score", (row) => row.percents[0]],
    ["Strength", (row) => row.percents[1]],
    ["Lines", (row) => row.percents[2]],
  ];
  const [sortedBy, key] = columns.find(([name]) => name === route().get("sort")) ?? columns[2];
  rows.sort((a, b) => key(a) - key(b));
  const heads = columns.map(([name]) =>
    el("a", { href: changed({ sort: name }), "aria-current": String(name === sortedBy) }, name),
  );
  const list = lazyList(
    rows,
    ({ file, counts, total, percents }, stop) => {
      const folder = el("small", {}, file.key.slice(0, -file.name.length));
      const cells = [el("span", "name", el("b", {}, file.name), folder), el("span", {}, total)];
      const figures = percents.map((value) => el("span", {}, `${value}%`));
      const link = { class: "file-row", href: linkTo("source", { file: file.key }) };
      return asStop(el("a", link, cells, gaps(counts), figures, bar(counts)), stop);
    },
    () => 36,
  );
  const node = el("div", "files", el("div", "file-row head", heads), list.node);
  return { node, stops: rows.length, reveal: list.reveal };
}
