// One mutant: its change, and why it got its verdict.

import { count, el } from "./dom.js";
import { data, expand, KIND_NAMES, linesOf, methodName } from "./model.js";
import { choosing, linkToMutant } from "./route.js";

const DIFF_LINES = 10;
const KILLERS_SHOWN = 8;
export const CARD_HEIGHT = 140;

/**
 * @param {Mutant} mutant
 * @param {boolean} isInSource where its file goes without saying
 */
export function card(mutant, isInSource = false) {
  const { file, change } = mutant;
  const link = { href: isInSource ? choosing(mutant) : linkToMutant(mutant) };
  const head = el(
    "header",
    {},
    el("strong", "status", [KIND_NAMES[mutant.kind], mutant.gap].filter(Boolean).join(", ")),
    el("a", link, isInSource ? `line ${mutant.line}` : `${file.name}:${mutant.line}`),
    el("span", "where", methodName(mutant)),
    el("span", "mutator", mutant.mutator),
    el("code", { class: "id", title: `opflip show ${mutant.id}` }, mutant.id),
  );
  const duplicate =
    mutant.duplicateOf && `The same program as ${mutant.duplicateOf}, and counted there.`;
  return el(
    "article",
    { class: `card ${mutant.kind}`, tabindex: "-1" },
    head,
    change ? diff(file, change) : described(mutant, isInSource),
    mutant.why.map((sentence, at) =>
      el("p", at ? "note" : "why", withCode(sentence, change?.operands)),
    ),
    [change?.note, duplicate].map((note) => note && el("p", "note", capitalised(note))),
    killers(mutant),
  );
}

/** @param {string} text */
function capitalised(text) {
  return `${text.charAt(0).toUpperCase()}${text.slice(1).replace(/\.$/, "")}.`;
}

/**
 * Backticks around an operand mark it as code. Any others belong to a test's name or message.
 * @param {string} text
 * @param {string[]} operands
 */
function withCode(text, operands = []) {
  /** @type {Child[]} */
  const parts = [];
  let from = 0;
  for (let at = text.indexOf("`"); at >= 0; at = text.indexOf("`", Math.max(at + 1, from))) {
    const code = operands.find((operand) => text.startsWith(`${operand}\``, at + 1));
    if (code) {
      parts.push(text.slice(from, at), el("code", {}, code));
      from = at + code.length + 2;
    }
  }
  return [...parts, text.slice(from)];
}

/**
 * @param {Mutant} mutant
 * @param {boolean} isInSource
 */
function described(mutant, isInSource) {
  const line = isInSource ? "" : linesOf(mutant.file)[mutant.line - 1]?.trim();
  return [
    line && el("div", "diff", el("pre", {}, line)),
    el("p", "description", capitalised(mutant.description)),
  ];
}

/**
 * @param {SourceFile} file
 * @param {Change} change
 */
function diff(file, { start, end, original, replacement }) {
  const lines = linesOf(file);
  const before = lines[start.line - 1]?.slice(0, start.column - 1) ?? "";
  const after = lines[end.line - 1]?.slice(end.column - 1) ?? "";
  const indent = before.slice(0, before.length - before.trimStart().length);
  const [lead, removed, added, tail] = difference(original, replacement);
  /**
   * @param {"del" | "ins"} tag
   * @param {string} middle
   */
  const side = (tag, middle) => {
    const [left, changed, right] = [before.trimStart() + lead, middle, tail + after].map((text) =>
      abridged(text.replaceAll(`\n${indent}`, "\n")),
    );
    return (left + changed + right).trim()
      ? el("pre", tag, left, changed && el(tag, {}, changed), right)
      : el("pre", tag, el("span", "comment", "(removed)"));
  };
  return el("div", "diff", side("del", removed), side("ins", added));
}

/** @param {string} text */
function abridged(text) {
  const lines = text.split("\n");
  const kept = [...lines.slice(0, DIFF_LINES / 2), "…", ...lines.slice(-DIFF_LINES / 2)];
  return lines.length > kept.length ? kept.join("\n") : text;
}

/**
 * What both start with, what is left of each, and what both end with, in whole tokens.
 * @param {string} one
 * @param {string} other
 */
function difference(one, other) {
  const [a, b] = [one, other].map((text) => text.match(/[\p{L}\d_$]+|[-+*/%<>=!&|^]+|./gsu) ?? []);
  const most = Math.min(a.length, b.length);
  let [lead, tail] = [0, 0];
  while (lead < most && a[lead] === b[lead]) {
    lead++;
  }
  while (lead + tail < most && a.at(-1 - tail) === b.at(-1 - tail)) {
    tail++;
  }
  const middles = [a, b].map((tokens) => tokens.slice(lead, tokens.length - tail));
  return [a.slice(0, lead), ...middles, a.slice(a.length - tail)].map((part) => part.join(""));
}

/** @param {Mutant} mutant */
function killers({ row }) {
  const tests = expand(row?.[0] ?? "");
  const names = tests.slice(0, KILLERS_SHOWN).map((test) => data.matrix?.tests[test]);
  const list = `${names.join(", ")}${tests.length > names.length ? ", …" : "."}`;
  return tests.length > 1 && el("p", "note", `Killed by ${count(tests.length, "test")}: ${list}`);
}
