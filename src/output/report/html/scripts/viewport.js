// Which rows are in sight, and scrolling to them.

/** Where the bar at the top ends. */
function skyline() {
  return Math.max(0, document.querySelector(".top")?.getBoundingClientRect().bottom ?? 0);
}

/** @param {Element} element */
export function isInSight(element) {
  const { top, bottom } = element.getBoundingClientRect();
  return bottom > skyline() && top < innerHeight;
}

/** The first row that begins below the bar, or else the last. */
export function topRow() {
  const [made, edge] = [[...document.querySelectorAll("[data-row]")], skyline()];
  return made.find((row) => row.getBoundingClientRect().top >= edge) ?? made.at(-1);
}

/**
 * The index of the row that an element is in, or -1.
 * @param {Element | null | undefined} element
 */
export function rowIndex(element) {
  return Number(element?.closest("[data-row]")?.getAttribute("data-row") ?? -1);
}

/**
 * Never sideways, so that a wide table stays at its columns.
 * @param {Element} element
 */
export function centre(element) {
  const { top, height } = element.getBoundingClientRect();
  scrollBy(0, top - skyline() - Math.max(8, (innerHeight - skyline() - height) / 2));
}

/**
 * By a row, since the height of what comes before it is only a guess.
 * @param {View} view
 * @param {Element} [control]
 * @returns {Scroll}
 */
export function measureScroll(view, control) {
  const chosen = document.querySelector(".chosen");
  const landmark = chosen && isInSight(chosen) ? chosen : scrollY > 0 ? topRow() : null;
  const row = (control ?? landmark)?.closest("[data-row]");
  return {
    key: view.rows[rowIndex(row)]?.key ?? "",
    top: row?.getBoundingClientRect().top ?? -scrollY,
    left: document.querySelector(".wide")?.scrollLeft ?? 0,
  };
}

/**
 * Says whether the view still has that row.
 * @param {View} view
 * @param {Scroll} scroll
 */
export function restoreScroll(view, { key, top, left }) {
  const index = view.rows.findIndex((row) => row.key === key);
  if (key && index < 0) {
    return false;
  }
  const now = key ? view.reveal(index).getBoundingClientRect().top : -scrollY;
  scrollBy(0, now - top);
  document.querySelector(".wide")?.scrollTo(left, 0);
  return true;
}
