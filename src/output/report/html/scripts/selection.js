// Applies the filters in the address.

import { KINDS, mutants } from "./model.js";
import { route, viewName } from "./route.js";

/** @returns {Chosen} */
export function choose() {
  const now = route();
  const [mutator, inPackage] = [now.get("mutator"), now.get("package")];
  const terms = (now.get("q") ?? "").toLowerCase().split(/\s+/).filter(Boolean);
  const matching = mutants.filter(
    (mutant) =>
      (!mutator || mutant.mutator === mutator) &&
      (!inPackage || mutant.package === inPackage) &&
      terms.every((term) => wordsOf(mutant).includes(term)),
  );
  // Views that spell out each mutant open on those that need work. A search looks everywhere.
  const isWorkList = ["mutants", "source"].includes(viewName()) && terms.length === 0;
  const named = now.get("status")?.split(",") ?? (isWorkList ? ["survived", "uncovered"] : KINDS);
  const kinds = new Set(KINDS.filter((kind) => named.includes(kind)));
  return { matching, kinds, shown: matching.filter((mutant) => kinds.has(mutant.kind)) };
}

/** @param {Mutant} mutant */
function wordsOf(mutant) {
  const { id, file, line, method, mutator, description, change, why } = mutant;
  mutant.words ??= [id, `${file.key}:${line}`, `${mutant.class}.${method}`, mutator, description]
    .concat(why, change ? [change.original, change.replacement] : [])
    .join("\n")
    .toLowerCase();
  return mutant.words;
}
