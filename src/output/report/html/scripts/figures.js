// Scores and counts, drawn.

import { el, number } from "./dom.js";
import { KIND_NAMES, percent, ratios } from "./model.js";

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
 * @param {[number, number]} lines
 */
export function scores(counts, lines) {
  const { score, strength } = ratios(counts);
  const { survived, uncovered, killed, timeout } = counts;
  return el(
    "section",
    "scores",
    figure("Mutation score", score, "mutants", { survived, uncovered, killed, timeout }),
    figure("Test strength", strength, "covered mutants", { survived, killed, timeout }),
    figure("Line coverage", lines, "lines run", {
      uncovered: lines[1] - lines[0],
      killed: lines[0],
    }),
  );
}

/**
 * @param {string} name
 * @param {[number, number]} ratio
 * @param {string} unit
 * @param {Partial<Tally>} counts
 */
function figure(name, ratio, unit, counts) {
  return el(
    "div",
    "figure",
    el("strong", {}, `${percent(ratio)}%`),
    el("h2", {}, name),
    el("p", {}, `${number(ratio[0])} of ${number(ratio[1])} ${unit}`),
    bar(counts),
  );
}
