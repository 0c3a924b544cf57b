// A source file, with each chosen mutant under its line and the rest folded away.

import { CARD_HEIGHT, card } from "./card.js";
import { button, count, el } from "./dom.js";
import { scores } from "./figures.js";
import { lazyList } from "./lazy-list.js";
import { asStop } from "./lists.js";
import { data, expand, groupBy, KIND_NAMES, linesOf, mutants, tally } from "./model.js";
import { changed, linkTo, route } from "./route.js";
import { classify, coloured, markChange } from "./syntax.js";

const CONTEXT = 4;
/** A file with no more lines is never folded. */
const SHORT_FILE = 80;
const MOST_PIPS = 6;
const LINE_HEIGHT = 21;

/** @typedef {number | number[] | Mutant} Row a line, a fold of lines, or a card */

/**
 * @param {Chosen} chosen
 * @returns {View}
 */
export function source(chosen) {
  const now = route();
  const named = data.files.find((file) => file.key === now.get("file"));
  const id = now.get("mutant");
  const target = (named?.mutants ?? mutants).find((mutant) => mutant.id === id);
  const file = named ?? target?.file;
  if (!file) {
    const node = el("p", "empty", "This report has no such file or mutant.");
    return { node, stops: 0, reveal: () => null };
  }
  const wanted = new Set(chosen.shown);
  const shown = file.mutants.filter((mutant) => mutant === target || wanted.has(mutant));
  const mayFold = shown.length > 0 && linesOf(file).length > SHORT_FILE;
  const isFolded = mayFold && !now.has("whole");
  const rows = rowsOf(linesOf(file).length, shown, isFolded);
  const stops = rows.flatMap((row, index) => (isMutant(row) ? [index] : []));
  const stopOf = new Map(stops.map((index, stop) => [rows[index], stop]));
  const line = lineMaker(file, shown);
  /** @param {Row} row */
  const render = (row) => {
    if (isMutant(row)) {
      return asStop(card(row, true), stopOf.get(row) ?? 0);
    }
    return Array.isArray(row) ? fold(row, line) : line(row);
  };
  const list = lazyList(rows, render, (row) => (isMutant(row) ? CARD_HEIGHT : LINE_HEIGHT));
  const toggle = { href: changed({ whole: isFolded ? "1" : "" }) };
  const node = el(
    "div",
    "file",
    el(
      "div",
      "heading",
      el("h1", {}, file.name),
      el("p", {}, file.key),
      mayFold && el("a", toggle, isFolded ? "Show all lines" : "Fold"),
      neighbours(file, chosen),
    ),
    scores(tally(file.mutants), file.scores),
    file.problem && el("p", "caveat", `${file.problem}.`),
    el("div", file.problem ? "cards" : "source", list.node),
  );
  const start = target && stopOf.get(target);
  return { node, stops: stops.length, reveal: (stop) => list.reveal(stops[stop]), start };
}

/**
 * @param {Row} row
 * @returns {row is Mutant}
 */
function isMutant(row) {
  return typeof row === "object" && !Array.isArray(row);
}

/**
 * @param {number} length
 * @param {Mutant[]} shown
 * @param {boolean} isFolded
 */
function rowsOf(length, shown, isFolded) {
  // A mutant whose line the file lacks comes first.
  const under = groupBy(shown, ({ line }) => (line <= length ? line : 0));
  const isNear = new Uint8Array(length + 1).fill(isFolded ? 0 : 1);
  for (const line of under.keys()) {
    isNear.fill(1, Math.max(0, line - CONTEXT), line + CONTEXT);
  }
  /** @type {Row[][]} */
  const rows = [under.get(0) ?? []];
  /** @type {number[]} */
  let hidden = [];
  for (let line = 1; line <= length; line++) {
    if (!isNear[line]) {
      hidden.push(line);
    }
    if (isNear[line] || line === length) {
      rows.push(hidden.length > CONTEXT ? [hidden] : hidden);
      rows.push(isNear[line] ? [line] : [], under.get(line) ?? []);
      hidden = [];
    }
  }
  return rows.flat();
}

/**
 * @param {number[]} lines
 * @param {(line: number) => HTMLElement} line
 */
function fold(lines, line) {
  const open = () => node.replaceWith(lazyList(lines, line, () => LINE_HEIGHT).node);
  const node = button("fold", open, `Show ${count(lines.length, "line")}`);
  return node;
}

/**
 * @param {SourceFile} file
 * @param {Mutant[]} shown
 */
function lineMaker(file, shown) {
  const lines = linesOf(file);
  const classes = classify(lines);
  for (const change of shown.flatMap((mutant) => mutant.change ?? [])) {
    markChange(classes, change);
  }
  const [covered, missed] = [file.covered, file.missed].map((places) => new Set(expand(places)));
  const byLine = groupBy(file.mutants, (mutant) => mutant.line);
  const isShown = new Set(shown);
  /** @param {number} line */
  return (line) => {
    const [reach, title] = covered.has(line)
      ? ["run", "Tests run this line"]
      : missed.has(line)
        ? ["not-run", "No test runs this line"]
        : ["", ""];
    const own = byLine.get(line) ?? [];
    const closed = own.filter((mutant) => !isShown.has(mutant));
    const node = el(
      "div",
      `line ${reach}`,
      el("span", { class: "number", title }, String(line)),
      own.length > 0 ? pips(own, closed) : el("span"),
      el("pre", {}, coloured(lines[line - 1], classes[line - 1])),
    );
    return node;
  };
}

/**
 * A dot for each mutant of a line. A click opens those that the filters hide.
 * @param {Mutant[]} own
 * @param {Mutant[]} closed
 */
function pips(own, closed) {
  const counts = Object.entries(tally(own)).filter(([, amount]) => amount > 0);
  const title = counts
    .map(([kind, amount]) => `${amount} ${KIND_NAMES[/** @type {Kind} */ (kind)].toLowerCase()}`)
    .join(", ");
  const cards = el("div");
  const toggle = () => {
    if (cards.isConnected) {
      cards.remove();
    } else {
      cards.replaceChildren(...closed.map((mutant) => card(mutant, true)));
      node.parentElement?.after(cards);
    }
    node.setAttribute("aria-expanded", String(cards.isConnected));
  };
  const dots = own.slice(0, MOST_PIPS).map((mutant) => el("i", mutant.kind));
  const attributes = { class: "pips", title, "aria-label": title, "aria-expanded": "false" };
  const node = closed.length
    ? button(attributes, toggle, ...dots)
    : el("span", { class: "pips", title }, dots);
  return node;
}

/**
 * @param {SourceFile} file
 * @param {Chosen} chosen
 */
function neighbours(file, { shown }) {
  const { place } = file.mutants[0];
  const previous = shown.findLast((mutant) => mutant.place < place);
  const next = shown.find((mutant) => mutant.place > place && mutant.file !== file);
  /** @type {(mutant: Mutant | undefined, rel: string, text: string) => Child} */
  const link = (mutant, rel, text) =>
    mutant && el("a", { rel, href: linkTo("source", { file: mutant.file.key }) }, text);
  return [link(previous, "prev", "Previous file"), link(next, "next", "Next file")];
}
