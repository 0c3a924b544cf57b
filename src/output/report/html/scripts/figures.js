// Scores and counts, drawn.

import { el, number } from "./dom.js";
import { KIND_NAMES } from "./model.js";

/** @type {Kind[]} */
const BAR_ORDER = ["killed", "timeout", "other", "uncovered", "survived"];

/**
 * A bar with a segment for each status.
 * @param {Partial<Tally>} counts
 */
export function bar(counts) {
  const present = BAR_ORDER.filter((kind) => counts[kind]);
  const segments = present.map((kind) => {
    const segment = el("i", kind);
    segment.style.flexGrow = String(counts[kind]);
    return segment;
  });
  return el("span", { class: "bar", "aria-hidden": "true" }, segments);
}

/**
 * The undetected mutants in numbers.
 * @param {Tally} counts
 */
export function gaps(counts) {
  const kinds = /** @type {Kind[]} */ (["survived", "uncovered"]);
  return kinds.map((kind) => {
    const attributes = { class: `amount ${kind}`, title: KIND_NAMES[kind] };
    return el("span", attributes, counts[kind] > 0 && counts[kind]);
  });
}

/**
 * The three scores side by side: each says something that the others hide.
 * @param {Tally} counts
 * @param {Scores} scores
 */
export function scores(counts, [score, strength, lines]) {
  const { survived, uncovered, killed, timeout } = counts;
  return el(
    "section",
    "scores",
    figure("Mutation score", score, "mutants", { survived, uncovered, killed, timeout }),
    figure("Test strength", strength, "covered mutants", { survived, killed, timeout }),
    figure("Line coverage", lines, "lines run", {
      uncovered: lines[2] - lines[1],
      killed: lines[1],
    }),
  );
}

/**
 * @param {string} name
 * @param {Ratio} ratio
 * @param {string} unit
 * @param {Partial<Tally>} counts
 */
function figure(name, [percent, part, whole], unit, counts) {
  return el(
    "div",
    "figure",
    el("strong", {}, `${percent}%`),
    el("h2", {}, name),
    el("p", {}, `${number(part)} of ${number(whole)} ${unit}`),
    bar(counts),
  );
}
