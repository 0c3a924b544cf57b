// Reads and makes addresses: the part of a place that can be shared.

import { data, mutants } from "./model.js";
import { place } from "./place.js";

/** What stays when the view changes. */
export const FILTERS = ["status", "mutator", "package", "gap", "q"];

const VIEW_NAMES = ["overview", "mutants", "files", "source", ...(data.matrix ? ["kills"] : [])];

export function route(address = place.address) {
  return new URLSearchParams(address.slice(1));
}

export function viewName(now = route()) {
  const usual = now.has("mutant") || now.has("file") ? "source" : "overview";
  return VIEW_NAMES.find((name) => name === now.get("view")) ?? usual;
}

/**
 * The mutant and the file that an address names. The file tells apart two modules' equal ids.
 * @param {URLSearchParams} now
 */
export function namedIn(now) {
  const file = data.files.find(({ key }) => key === now.get("file"));
  const id = now.get("mutant");
  /** @param {Mutant[]} some */
  const among = (some) => some.find((mutant) => mutant.id === id);
  const target = id ? (among(file?.mutants ?? []) ?? among(mutants)) : undefined;
  return { target, file: target?.file ?? file };
}

/**
 * The present address with these changes. An empty value takes its name out.
 * @param {Record<string, string>} changes
 */
export function changed(changes) {
  const { view: _, ...rest } = Object.fromEntries(route());
  return addressOf({ view: viewName(), ...rest, ...changes });
}

/**
 * The present address with this mutant chosen, or none. A source stays in its file.
 * @param {Mutant | undefined} mutant
 * @param {Record<string, string>} changes
 */
export function choosing(mutant, changes = {}) {
  const open = viewName() === "source" ? namedIn(route()).file : undefined;
  const file = (mutant?.file ?? open)?.key ?? "";
  // Without a file there is no source to stay in.
  const view = viewName() === "source" && !file ? "mutants" : viewName();
  return changed({ view, file, mutant: mutant?.id ?? "", ...changes });
}

/**
 * The address of another view, under the present filters.
 * @param {string} view
 * @param {Record<string, string>} details
 */
export function linkTo(view, details = {}) {
  const filters = [...route()].filter(([name]) => FILTERS.includes(name));
  return addressOf({ view, ...Object.fromEntries(filters), ...details });
}

/** @param {Mutant} mutant */
export function linkToMutant(mutant) {
  return linkTo("source", { file: mutant.file.key, mutant: mutant.id });
}

/** @param {string} address */
export function isHere(address) {
  const { target } = namedIn(route());
  const inFull = target ? choosing(target) : changed({});
  const [here, there] = [inFull, address].map((it) => String([...route(it)].sort()));
  return here === there;
}

/** @param {Record<string, string>} parts */
function addressOf(parts) {
  return `#${new URLSearchParams(Object.entries(parts).filter(([, value]) => value))}`;
}
