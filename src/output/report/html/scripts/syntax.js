// Colours Java and its relatives, well enough to read.

import { el } from "./dom.js";

const KEYWORDS = `abstract assert boolean break byte case catch char class const continue default do
  double else enum extends false final finally float for fun if implements import instanceof int
  interface long native new null override package private protected public record return short static
  super switch synchronized this throw throws transient true try val var void volatile when while yield`;

const TOKEN = new RegExp(
  [
    /(\/\/.*|\/\*[\s\S]*?(?:\*\/|$))/.source,
    /("""[\s\S]*?(?:"""|$)|"(?:\\.|[^"\\\n])*"?|'(?:\\.|[^'\\\n])*'?|\b\d[\w.]*)/.source,
    `\\b(${KEYWORDS.split(/\s+/).join("|")})\\b`,
  ].join("|"),
  "g",
);

/** By the number of the group in `TOKEN`. */
const TOKEN_CLASSES = ["", "comment", "literal", "keyword"];
const MARKED = 4;

/**
 * For each line, a number for each of its characters.
 * @param {string[]} lines
 */
export function classify(lines) {
  const text = lines.join("\n");
  const classes = new Uint8Array(text.length);
  for (const match of text.matchAll(TOKEN)) {
    classes.fill(match.lastIndexOf(match[0]), match.index, match.index + match[0].length);
  }
  let next = 0;
  return lines.map((line) => {
    next += line.length + 1;
    return classes.subarray(next - line.length - 1, next - 1);
  });
}

/**
 * @param {Uint8Array[]} classes
 * @param {Change} change
 */
export function markChange(classes, { start, end }) {
  const line = classes[start.line - 1] ?? [];
  const last = end.line === start.line ? Math.min(end.column - 1, line.length) : line.length;
  for (let at = start.column - 1; at < last; at++) {
    line[at] |= MARKED;
  }
}

/**
 * @param {string} line
 * @param {Uint8Array} classes
 */
export function coloured(line, classes) {
  const pieces = [];
  for (let from = 0, to = 1; to <= line.length; to++) {
    if (classes[to] !== classes[from]) {
      const [text, name] = [line.slice(from, to), TOKEN_CLASSES[classes[from] % MARKED]];
      const tag = classes[from] >= MARKED ? "mark" : "span";
      pieces.push(classes[from] ? el(tag, name, text) : text);
      from = to;
    }
  }
  return pieces;
}
