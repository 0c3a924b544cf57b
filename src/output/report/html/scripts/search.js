// Says which mutants a search finds, and how well.

import { methodName } from "./model.js";

/** The rank of a mutant that has the words, but no name like them. */
export const WORDS_ONLY = 8;

/**
 * Gives a mutant's rank, the best being 0, or nothing if the search does not find it.
 * @param {string} query
 * @returns {(mutant: Mutant) => number | undefined}
 */
export function searchFor(query) {
  const terms = query.split(/\s+/).filter(Boolean);
  if (terms.length === 0) {
    return () => WORDS_ONLY;
  }
  const lowered = terms.map((term) => term.toLowerCase());
  const [whole, ...parts] = [terms.join(" "), ...(terms.length > 1 ? terms : [])].map(likenessTo);
  return (mutant) => {
    const hasWords = lowered.every((term) => wordsOf(mutant).includes(term));
    const likeness = whole(mutant);
    if (likeness < (hasWords ? 4 : 2)) {
      return likeness;
    }
    return hasWords ? 4 + Math.min(4, ...parts.map((part) => part(mutant))) : undefined;
  };
}

/**
 * 0 is the id or the method; 1 is that in another case; 2 is the class or the line; 3 is a part of
 * the method's name; 4 is none of these.
 * @param {string} text
 * @returns {(mutant: Mutant) => number}
 */
function likenessTo(text) {
  // As code, Javadoc and stack traces write a method.
  const name = text.replace(/(?<=\S)\([^()]*\)?$/, "").replace(/#|::/, ".");
  const literal = name.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&");
  const [exact, loose] = ["m", "im"].map((flags) => new RegExp(`(^|[.$/:])${literal}$`, flags));
  const part = new RegExp(literal, "i");
  return (mutant) => {
    const [own, around] = namesOf(mutant);
    const likenesses = [exact.test(own), loose.test(own), loose.test(around)];
    return [...likenesses, part.test(methodName(mutant)), true].indexOf(true);
  };
}

/** @param {Mutant} mutant */
function namesOf(mutant) {
  if (!mutant.names) {
    const shown = methodName(mutant);
    const own = [mutant.id, shown, shown.replace(" (lambda)", "")];
    const around = [mutant.class, mutant.file.key, `${mutant.file.key}:${mutant.line}`];
    mutant.names = [[...own, `${mutant.class}.${mutant.method}`].join("\n"), around.join("\n")];
  }
  return mutant.names;
}

/** @param {Mutant} mutant */
function wordsOf(mutant) {
  const { mutator, description, change, why } = mutant;
  mutant.words ??= [...namesOf(mutant), `${methodName(mutant)}()`, mutator, description]
    .concat(why, change ? [change.original, change.replacement] : [])
    .join("\n")
    .toLowerCase();
  return mutant.words;
}
