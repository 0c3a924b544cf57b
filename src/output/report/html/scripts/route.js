// The address holds the view and the filters, so that links, Back and reloading all work.

/** What stays when the view changes. */
export const FILTERS = ["status", "mutator", "package", "q"];

export function route() {
  return new URLSearchParams(location.hash.slice(1));
}

export function viewName() {
  return route().get("view") ?? (route().has("mutant") ? "source" : "overview");
}

/**
 * The present address with these changes. An empty value takes its name out.
 * @param {Record<string, string>} changes
 */
export function changed(changes) {
  return address({ ...Object.fromEntries(route()), ...changes });
}

/**
 * The address of another view, under the present filters.
 * @param {string} view
 * @param {Record<string, string>} details
 */
export function linkTo(view, details = {}) {
  const filters = [...route()].filter(([name]) => FILTERS.includes(name));
  return address({ view, ...Object.fromEntries(filters), ...details });
}

/** @param {Mutant} mutant */
export function linkToMutant(mutant) {
  return linkTo("source", { file: mutant.file.key, mutant: mutant.id });
}

/** @param {Record<string, string>} parts */
function address(parts) {
  return `#${new URLSearchParams(Object.entries(parts).filter(([, value]) => value))}`;
}
