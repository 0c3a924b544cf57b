// Says why a place lacks what the reader came for.

import { count, el } from "./dom.js";
import { mutants } from "./model.js";
import { linkTo, route, viewName } from "./route.js";

/**
 * What goes above the view.
 * @param {Chosen} chosen
 */
export function notice(chosen) {
  const words = whatIsMissing(chosen) ?? whyNoneInFile(chosen);
  return words && el("p", { class: "caveat notice", role: "status" }, words);
}

/**
 * What goes below it.
 * @param {Chosen} chosen
 */
export function emptiness({ matching, kinds, shown }) {
  const isEmpty = shown.length === 0 && viewName() !== "source";
  return isEmpty && el("p", "empty", whyEmpty(matching, kinds, "here"));
}

/** @param {Chosen} chosen */
function whatIsMissing({ target, file }) {
  const now = route();
  if (now.get("mutant") && !target) {
    return `This report has no mutant ${now.get("mutant")}. The link may be from another run.`;
  }
  if (viewName() === "source" && !file) {
    return `This report has no file ${now.get("file") ?? "of that name"}.`;
  }
  return now.get("view") === "kills" && viewName() !== "kills"
    ? "This report has no kill table. A run with --full-mutation-matrix makes one."
    : undefined;
}

/** @param {Chosen} chosen */
function whyNoneInFile({ matching, kinds, shown, target, file }) {
  if (viewName() !== "source" || target || shown.some((mutant) => mutant.file === file)) {
    return undefined;
  }
  const own = matching.filter((mutant) => mutant.file === file);
  const elsewhere = `${count(shown.length, "mutant")} in other files`;
  return [
    own.length ? whyEmpty(own, kinds, "in this file") : "No mutant in this file matches.",
    shown.length > 0 && el("a", { href: linkTo("mutants") }, elsewhere),
  ];
}

/**
 * @param {Mutant[]} matching
 * @param {Set<Kind>} kinds
 * @param {string} where
 */
function whyEmpty(matching, kinds, where) {
  if (matching.length === 0) {
    return mutants.length ? "No mutant matches." : "There was nothing to mutate.";
  }
  return kinds.has("survived") && kinds.has("uncovered")
    ? `No mutant ${where} goes undetected.`
    : `No mutant ${where} has that status.`;
}
