// The list of mutants, and the table of files.

import { CARD_HEIGHT, card } from "./card.js";
import { count, el } from "./dom.js";
import { bar, gaps } from "./figures.js";
import { groupBy, tally } from "./model.js";
import { heading } from "./panels.js";
import { changed, linkTo, route } from "./route.js";
import { lazyList, mutantRow } from "./rows.js";
import { bestFirst, withNamed } from "./selection.js";

/**
 * @param {Chosen} chosen
 * @returns {View}
 */
export function mutantList(chosen) {
  const rows = bestFirst(withNamed(chosen.shown, chosen.target), chosen).map(mutantRow);
  const list = lazyList(
    rows,
    ({ mutant }) => card(mutant),
    () => CARD_HEIGHT,
  );
  const order = route().has("q") ? "The best matches first" : "The weakest methods first";
  const node = el("div", "cards", heading(count(rows.length, "mutant"), order), list.node);
  return { ...list, node };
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
      return {
        key: file.key,
        isStop: true,
        file,
        counts: tally(group),
        total: group.length,
        percents,
      };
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
  const heads = columns.map(([name]) => {
    const link = { href: changed({ sort: name }), "data-control": `sort ${name}` };
    return el("a", { ...link, "aria-current": String(name === sortedBy) }, name);
  });
  const list = lazyList(
    rows,
    ({ file, counts, total, percents }) => {
      const folder = el("small", {}, file.key.slice(0, -file.name.length));
      const cells = [el("span", "name", el("b", {}, file.name), folder), el("span", {}, total)];
      const figures = percents.map((value) => el("span", {}, `${value}%`));
      const link = { class: "file-row", href: linkTo("source", { file: file.key }) };
      return el("a", link, cells, gaps(counts), figures, bar(counts));
    },
    () => 36,
  );
  const node = el("div", "wide", el("div", "file-row head", heads), list.node);
  return { ...list, node };
}
