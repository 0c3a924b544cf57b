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
  change?: Change;
  duplicateOf?: string;
  row?: [killing: NumberRanges, passing: NumberRanges, undecided: NumberRanges];
  // Added by `model.js`.
  place: number;
  file: SourceFile;
  kind: Kind;
  package: string;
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

/** What the filters let through. */
interface Chosen {
  /** By mutator, package and search, whatever the status. */
  matching: Mutant[];
  kinds: Set<Kind>;
  shown: Mutant[];
}

interface View {
  node: HTMLElement;
  /** How many places `j` and `k` step through. */
  stops: number;
  /** The element of a stop, which it makes if need be. */
  reveal(stop: number): HTMLElement | null;
  /** The stop that the address asks for. */
  start?: number;
}

interface Box {
  x: number;
  y: number;
  width: number;
  height: number;
}
