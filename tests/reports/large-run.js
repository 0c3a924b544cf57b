// Makes a report of 20,000 mutants by copying those of a finished run.

import { execFileSync } from "node:child_process";
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";

/** Each copy is a module with a package of its own, or else all go into the same few files. */
export function writeLargeRun(directory, { apart }) {
  const { OPFLIP, PROJECT, REPORTS } = process.env;
  const results = JSON.parse(readFileSync(`${REPORTS}/results.json`, "utf8"));
  const { mutants } = results;
  results.mutants = Array.from({ length: 20_000 }, (_, place) => {
    const [mutant, copy] = [mutants[place % mutants.length], Math.floor(place / mutants.length)];
    const home = apart ? { module: `m${copy}`, class: `p${copy % 40}.${mutant.class}` } : {};
    return { ...mutant, ...home, id: `${mutant.id}-${copy}` };
  });
  mkdirSync(directory, { recursive: true });
  writeFileSync(`${directory}/results.json`, JSON.stringify(results));
  execFileSync(OPFLIP, ["report", directory], { cwd: PROJECT });
  return results.mutants;
}
