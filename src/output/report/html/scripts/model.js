// The run, and ways to name, count and group its mutants.

/** @type {PageData} */
export const data = JSON.parse(document.getElementById("data")?.textContent ?? "");

/** @type {Record<Kind, string>} */
export const KIND_NAMES = {
  survived: "Survived",
  uncovered: "Not covered",
  killed: "Killed",
  timeout: "Timed out",
  other: "Not counted",
};

export const KINDS = /** @type {Kind[]} */ (Object.keys(KIND_NAMES));

/** @type {Record<Mutant["status"], Kind>} */
const KIND_OF_STATUS = {
  SURVIVED: "survived",
  NO_COVERAGE: "uncovered",
  KILLED: "killed",
  MEMORY_ERROR: "killed",
  TIMED_OUT: "timeout",
  RUN_ERROR: "other",
};

/** @type {Mutant[]} */
export const mutants = [];

const hasAccepted = data.files.some((file) => file.mutants.some((mutant) => mutant.accepted));

for (const file of data.files) {
  file.key = file.module ? `${file.module}:${file.path}` : file.path;
  file.name = file.path.slice(file.path.lastIndexOf("/") + 1);
  for (const mutant of file.mutants) {
    mutant.place = mutants.push(mutant) - 1;
    mutant.file = file;
    mutant.kind = mutant.duplicateOf ? "other" : KIND_OF_STATUS[mutant.status];
    mutant.package = mutant.class.split(".").slice(0, -1).join(".") || "(default package)";
    mutant.gap = hasAccepted && isUndetected(mutant) ? (mutant.accepted ? "accepted" : "new") : "";
  }
}

/** @param {Mutant} mutant */
export function isUndetected(mutant) {
  return mutant.kind === "survived" || mutant.kind === "uncovered";
}

/** @param {Mutant} mutant */
export function className(mutant) {
  return mutant.class.slice(mutant.class.lastIndexOf(".") + 1);
}

/**
 * In the words of the source, not those of the compiler.
 * @param {Mutant} mutant
 */
export function methodName(mutant) {
  const [, owner] = mutant.method.match(/^lambda\$(.+)\$\d+$/) ?? [];
  const inClass = className(mutant);
  const name = owner ?? mutant.method;
  const place = /^(<init>|new)$/.test(name)
    ? `new ${inClass}`
    : `${inClass}${/^(<clinit>|static)$/.test(name) ? " static {}" : `.${name}`}`;
  return owner ? `${place} (lambda)` : place;
}

/** @param {Mutant} mutant */
export function classKey(mutant) {
  return `${mutant.file.module}/${mutant.class}`;
}

/** @param {Mutant} mutant */
export function methodKey(mutant) {
  return `${classKey(mutant)}.${mutant.method}${mutant.descriptor}`;
}

/** @param {SourceFile} file */
export function linesOf(file) {
  file.lines ??= file.text?.replace(/\n$/, "").split("\n") ?? [];
  return file.lines;
}

/** @param {Mutant[]} some */
export function tally(some) {
  const counts = { survived: 0, uncovered: 0, killed: 0, timeout: 0, other: 0 };
  for (const mutant of some) {
    counts[mutant.kind] += 1;
  }
  return counts;
}

/** @param {NumberRanges} places */
export function expand(places) {
  return (places ? places.split(",") : []).flatMap((range) => {
    const [first, last = first] = range.split("-").map(Number);
    return Array.from({ length: last - first + 1 }, (_, step) => first + step);
  });
}

/**
 * @template Item, Key
 * @param {Item[]} items
 * @param {(item: Item) => Key} keyOf
 */
export function groupBy(items, keyOf) {
  /** @type {Map<Key, Item[]>} */
  const groups = new Map();
  for (const item of items) {
    const key = keyOf(item);
    const group = groups.get(key) ?? [];
    group.push(item);
    groups.set(key, group);
  }
  return groups;
}
