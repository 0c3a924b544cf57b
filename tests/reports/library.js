// Makes a report that is long enough to scroll, fold and page, by giving a real page other data.

import { mkdirSync, readFileSync, writeFileSync } from "node:fs";

const LINES_APART = 20;
const numbered = (stem, length) => Array.from({ length }, (_, at) => `${stem}${at}`);

/** The weakest first. Each mutant of `Parser` mentions the methods of the others. */
const CLASSES = [
  ["Parser", ["hasArgs", ...numbered("parse", 120)], "new Option().hasArg(indexOfWrap())"],
  ["Help", ["indexOfWrap", "lambda$sort$0"], "at"],
  ["Option", ["hasArgName", "hasArg", "<init>"], "count"],
  ["OptionGroup", ["<init>"], "size"],
  ...numbered("Part", 40).map((name) => [name, ["run"], "steps"]),
];

/** A method's line has two survivors and a killed mutant, with ids such as `Help-0-2`. */
export function writeLibrary(directory) {
  const page = readFileSync(`${process.env.PROJECT}/matrix/index.html`, "utf8");
  const [json] = page.match(/(?<=id="data">).*?(?=<\/script>)/s);
  const real = JSON.parse(json);
  const files = CLASSES.map(([name, methods, code]) => ({
    ...real.files[0],
    path: `cli/${name}.java`,
    text: numbered("// ", (methods.length + 1) * LINES_APART).join("\n"),
    mutants: methods.flatMap((method, at) =>
      ["SURVIVED", "SURVIVED", "KILLED"].map((status, nth) => ({
        id: `${name}-${at}-${nth}`,
        class: `cli.${name}`,
        method,
        descriptor: "()V",
        line: (at + 1) * LINES_APART,
        mutator: nth ? "MATH" : "INCREMENTS",
        description: `changed ${code}`,
        status,
        // Cards of many heights, so that a guess at them is wrong.
        why: numbered("Reason ", 1 + (at % 5)),
        row: status === "KILLED" ? ["0-3", "4-89", ""] : ["", "0-89", ""],
      })),
    ),
  }));
  const methods = files.flatMap((file) => file.mutants).flatMap((_, at) => (at % 3 ? [] : [at]));
  const matrix = { tests: numbered("Test.case", 90), idle: numbered("idle", 30), redundant: [] };
  const data = { ...real, files, methods, classes: [0], removable: [], matrix };
  mkdirSync(directory, { recursive: true });
  writeFileSync(
    `${directory}/index.html`,
    page.replace(json, () => JSON.stringify(data).replaceAll("<", "\\u003c")),
  );
}
