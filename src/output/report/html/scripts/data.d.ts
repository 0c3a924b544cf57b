// What `data.rs` writes into the page, and what the scripts add to it.

/** Numbers and ranges, such as `0-17,20`. */
type NumberRanges = string;

type Ratio = [percent: number, part: number, whole: number];
type Scores = [mutationScore: Ratio, testStrength: Ratio, lineCoverage: Ratio];

interface PageData {
  version: string;
  scores: Scores;
  tests: number;
  caveats: string[];
  files: SourceFile[];
  methods: number[];
  classes: number[];
  removable: [place: number, what: string, isWholeMethod: boolean][];
  filtered: Record<string, number>;
  flaky: string[];
  skipped: string[];
  matrix: { tests: string[]; idle: string[]; redundant: string[] } | null;
}

interface SourceFile {
  path: string;
  module: string | null;
  text: string | null;
  problem: string | null;
  scores: Scores;
  covered: NumberRanges;
  missed: NumberRanges;
  mutants: Mutant[];
  // Added by `model.js`.
  key: string;
  name: string;
  lines?: string[];
}

interface Mutant {
  id: string;
  class: string;
  method: string;
  descriptor: string;
  line: number;
  mutator: string;
  description: string;
  status: "KILLED" | "TIMED_OUT" | "MEMORY_ERROR" | "SURVIVED" | "NO_COVERAGE" | "RUN_ERROR";
  why: string[];
  accepted?: true;
  change?: Change;
  duplicateOf?: string;
  row?: [killing: NumberRanges, passing: NumberRanges, undecided: NumberRanges];
  // Added by `model.js`.
  place: number;
  file: SourceFile;
  kind: Kind;
  package: string;
  /** Empty unless it is undetected, and some mutants are accepted. */
  gap: "" | "new" | "accepted";
  // Added by `search.js`.
  names?: [own: string, around: string];
  words?: string;
}

interface Change {
  start: { line: number; column: number };
  end: { line: number; column: number };
  original: string;
  replacement: string;
  note?: string;
  operands?: string[];
}

type Kind = "survived" | "uncovered" | "killed" | "timeout" | "other";
type Tally = Record<Kind, number>;
type Child = Node | string | number | false | null | undefined;

/** What the address names, and its filters let through. */
interface Chosen {
  /** By mutator, package and search, whatever the status. */
  matching: Mutant[];
  kinds: Set<Kind>;
  shown: Mutant[];
  /** How well it matches the search. The best is 0. */
  rankOf(mutant: Mutant): number;
  target?: Mutant;
  file?: SourceFile;
}

/** All that decides what the page shows. A history entry holds it. */
interface Place {
  /** The view, file, chosen mutant, search and filters. */
  address: string;
  /** The address with which the entry began. */
  arrival: string;
  /** The key of the chosen row, if that is no mutant. */
  cursor: string;
  /** For each fold and line's dots 1 if it is open, and for each panel its rows. */
  opened: Record<string, number>;
  scroll: Scroll | null;
}

/** How far down the screen a row is, or without a key the page; and how far a table is moved. */
interface Scroll {
  key: string;
  top: number;
  left: number;
}

interface Stage {
  draw(keepsFocus: boolean): void;
  measure(control?: Element): Scroll;
}

interface Row {
  /** The same in each drawing, and in a later run's report. */
  key: string;
  /** Whether `j` and `k` stop at it. */
  isStop?: boolean;
  mutant?: Mutant;
}

interface View {
  node: HTMLElement;
  rows: Row[];
  /** The element of a row, which it makes if need be. */
  reveal(index: number): HTMLElement;
}

interface Box {
  x: number;
  y: number;
  width: number;
  height: number;
}
