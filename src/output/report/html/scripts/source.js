// A source file, with each chosen mutant under its line and the rest folded away.

import { CARD_HEIGHT, card } from "./card.js";
import { button, count, el } from "./dom.js";
import { scores } from "./figures.js";
import { variation } from "./links.js";
import { expand, groupBy, KIND_NAMES, linesOf, tally } from "./model.js";
import { place, redraw } from "./place.js";
import { choosing, linkTo, namedIn, route } from "./route.js";
import { lazyList, madeRows, mutantRow } from "./rows.js";
import { withNamed } from "./selection.js";
import { classify, coloured, markChange } from "./syntax.js";

const CONTEXT = 4;
/** A file with no more lines is never folded. */
const SHORT_FILE = 80;
const MOST_PIPS = 6;
const LINE_HEIGHT = 21;

/** @typedef {Row & {line?: number, folded?: number}} SourceRow a card, a line, or a fold from there */

/**
 * @param {Chosen} chosen
 * @returns {View}
 */
export function source(chosen) {
  const { file, target } = chosen;
  if (!file) {
    return madeRows(el("div"), []);
  }
  // A card that the dots opened must not move the folds once it is chosen.
  const named = target && place.opened[dotsKey(target.line)] ? undefined : target;
  const shown = withNamed(chosen.shown, named).filter((mutant) => mutant.file === file);
  const mayFold = shown.length > 0 && linesOf(file).length > SHORT_FILE;
  const isFolded = mayFold && !route().has("whole");
  const line = lineMaker(file, shown);
  const list = lazyList(
    rowsOf(file, shown, isFolded),
    ({ mutant, line: at = 0, folded }) =>
      mutant ? card(mutant, true) : folded ? fold(at, folded) : line(at),
    ({ mutant }) => (mutant ? CARD_HEIGHT : LINE_HEIGHT),
  );
  const node = el(
    "div",
    "file",
    el(
      "div",
      "heading",
      el("h1", {}, file.name),
      el("p", {}, file.key),
      mayFold &&
        variation({ whole: isFolded ? "1" : "" }, isFolded ? "Show all lines" : "Fold", false),
      neighbours(file, chosen),
    ),
    scores(tally(file.mutants), file.scores),
    file.problem && el("p", "caveat", `${file.problem}.`),
    el("div", file.problem ? "cards" : "source", list.node),
  );
  return { ...list, node };
}

/** @param {number} line */
function dotsKey(line) {
  return `dots ${line}`;
}

/** @param {number} line its first */
function foldKey(line) {
  return `fold ${line}`;
}

/**
 * @param {SourceFile} file
 * @param {Mutant[]} shown
 * @param {boolean} isFolded
 */
function rowsOf(file, shown, isFolded) {
  const { length } = linesOf(file);
  // A mutant whose line the file lacks comes first.
  /** @param {Mutant} mutant */
  const lineOf = ({ line }) => (line <= length ? line : 0);
  const isNear = new Uint8Array(length + 1).fill(isFolded ? 0 : 1);
  for (const line of shown.map(lineOf)) {
    isNear.fill(1, Math.max(0, line - CONTEXT), line + CONTEXT);
  }
  const isShown = new Set(shown);
  const cards = file.mutants.filter((it) => isShown.has(it) || place.opened[dotsKey(it.line)]);
  const under = groupBy(cards, lineOf);
  /** @param {number} line */
  const cardsAt = (line) => (under.get(line) ?? []).map(mutantRow);
  /** @param {number} line */
  const rowsAt = (line) => [{ key: `line ${line}`, line }, ...cardsAt(line)];
  /** @type {SourceRow[][]} */
  const rows = [cardsAt(0)];
  /** @type {number[]} */
  let hidden = [];
  for (let line = 1; line <= length; line++) {
    if (!isNear[line]) {
      hidden.push(line);
    }
    if (isNear[line] || line === length) {
      const [first] = hidden;
      const folds = hidden.length > CONTEXT && !place.opened[foldKey(first)];
      rows.push(
        folds
          ? [{ key: `line ${first}`, line: first, folded: hidden.length }]
          : hidden.flatMap(rowsAt),
        isNear[line] ? rowsAt(line) : [],
      );
      hidden = [];
    }
  }
  return rows.flat();
}

/**
 * @param {number} first
 * @param {number} lines
 */
function fold(first, lines) {
  const key = foldKey(first);
  return button(
    { class: "fold", "data-control": key },
    (node) => redraw({ opened: { ...place.opened, [key]: 1 } }, node),
    `Show ${count(lines, "line")}`,
  );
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
    // The first line of an opened fold takes over its button's focus.
    const heir = place.opened[foldKey(line)] && { tabindex: "-1", "data-control": foldKey(line) };
    return el(
      "div",
      { class: `line ${reach}`, ...(heir || {}) },
      el("span", { class: "number", title }, String(line)),
      own.length > 0 ? pips(own, closed) : el("span"),
      el("pre", {}, coloured(lines[line - 1], classes[line - 1])),
    );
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
  const dots = own.slice(0, MOST_PIPS).map((mutant) => el("i", mutant.kind));
  if (closed.length === 0) {
    return el("span", { class: "pips", title }, dots);
  }
  const key = dotsKey(own[0].line);
  const isOpen = Boolean(place.opened[key]);
  /** @param {HTMLElement} node */
  const toggle = (node) => {
    const { target } = namedIn(route());
    const address = target && closed.includes(target) ? choosing(undefined) : place.address;
    redraw({ address, opened: { ...place.opened, [key]: Number(!isOpen) } }, node);
  };
  const labels = { title, "aria-label": title, "aria-expanded": String(isOpen) };
  return button({ class: "pips", "data-control": key, ...labels }, toggle, ...dots);
}

/**
 * @param {SourceFile} file
 * @param {Chosen} chosen
 */
function neighbours(file, { shown }) {
  const first = file.mutants[0].place;
  const previous = shown.findLast((mutant) => mutant.place < first);
  const next = shown.find((mutant) => mutant.place > first && mutant.file !== file);
  /** @type {(mutant: Mutant | undefined, rel: string, text: string) => Child} */
  const link = (mutant, rel, text) =>
    mutant &&
    el("a", { rel, "data-control": rel, href: linkTo("source", { file: mutant.file.key }) }, text);
  return [link(previous, "prev", "Previous file"), link(next, "next", "Next file")];
}
