// Which mutants an address lets through, and in which order.

import { data, groupBy, isUndetected, KINDS, methodKey, mutants } from "./model.js";
import { place } from "./place.js";
import { namedIn, route, viewName } from "./route.js";
import { searchFor, WORDS_ONLY } from "./search.js";

/** What a reader can pick one value of. */
export const CHOICES = /** @type {const} */ (["gap", "mutator", "package"]);

/** @returns {Chosen} */
export function choose(now = route()) {
  const search = searchFor(now.get("q") ?? "");
  const picked = CHOICES.flatMap((name) => (now.get(name) ? { name, value: now.get(name) } : []));
  /** @type {Map<Mutant, number>} */
  const ranks = new Map();
  for (const mutant of mutants) {
    const fits = picked.every(({ name, value }) => mutant[name] === value);
    const rank = fits ? search(mutant) : undefined;
    if (rank !== undefined) {
      ranks.set(mutant, rank);
    }
  }
  const matching = [...ranks.keys()];
  // Views that spell out each mutant open on those that need work. A search looks everywhere.
  const isWorkList = ["mutants", "source"].includes(viewName(now)) && !now.get("q")?.trim();
  const named = now.get("status")?.split(",") ?? (isWorkList ? ["survived", "uncovered"] : KINDS);
  const kinds = new Set(KINDS.filter((kind) => named.includes(kind)));
  return {
    matching,
    kinds,
    shown: matching.filter((mutant) => kinds.has(mutant.kind)),
    rankOf: (mutant) => ranks.get(mutant) ?? WORDS_ONLY,
    ...namedIn(now),
  };
}

/**
 * Adds what no filter hides: the chosen mutant, and the one at which the reader arrived.
 * @param {Mutant[]} shown
 * @param {Mutant | undefined} target
 */
export function withNamed(shown, target) {
  const named = [target, namedIn(route(place.arrival)).target].flatMap((mutant) => mutant ?? []);
  return [...new Set([...shown, ...named])].sort((a, b) => a.place - b.place);
}

/**
 * The best matches first, and among equals the undetected mutants of the weakest methods, new before accepted.
 * @param {Mutant[]} some
 * @param {Chosen} chosen
 */
export function bestFirst(some, { rankOf }) {
  const weakness = new Map(data.methods.map((at, rank) => [methodKey(mutants[at]), rank]));
  const open = [...groupBy(some.filter(isUndetected), methodKey)];
  open.sort((a, b) => (weakness.get(a[0]) ?? 0) - (weakness.get(b[0]) ?? 0));
  const sorted = open.flatMap(([, group]) => group).concat(some.filter((it) => !isUndetected(it)));
  const lateness = (/** @type {Mutant} */ it) =>
    isUndetected(it) ? Number(it.gap === "accepted") : 2;
  return sorted.sort((a, b) => rankOf(a) - rankOf(b) || lateness(a) - lateness(b));
}
