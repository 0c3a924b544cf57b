// The chosen row, which the keys, a click and the focus all move.

import { refreshVariations } from "./links.js";
import { amend, place } from "./place.js";
import { choosing } from "./route.js";
import { centre, isInSight, rowIndex, topRow } from "./viewport.js";

/** @type {View} */
let cursorView;
/** @type {HTMLElement | undefined} */
let marked;

/**
 * Marks the row that the place names in a view just drawn, and gives its element.
 * @param {View} view
 * @param {Mutant | undefined} target
 */
export function startCursor(view, target) {
  cursorView = view;
  mark(view.rows.findIndex((row) => (target ? row.mutant === target : row.key === place.cursor)));
  return marked;
}

/** @param {number} index */
function mark(index) {
  marked?.classList.remove("chosen");
  marked = index < 0 ? undefined : cursorView.reveal(index);
  marked?.classList.add("chosen");
}

/** @param {number} index */
function pick(index) {
  const { key, isStop, mutant } = cursorView.rows[index] ?? {};
  if (isStop && index !== rowIndex(marked)) {
    mark(index);
    amend({ address: choosing(mutant), cursor: mutant ? "" : key });
    refreshVariations();
  }
}

/**
 * Goes to the first stop that fits, if there is one.
 * @param {(row: Row, index: number) => boolean} fits
 */
export function moveTo(fits) {
  const index = cursorView.rows.findIndex((row, at) => row.isStop && fits(row, at));
  if (index >= 0) {
    const element = cursorView.reveal(index);
    centre(element);
    pick(index);
    element.focus({ preventScroll: true });
  }
}

/**
 * Goes on from the chosen row, or from what is in sight if the reader has scrolled away.
 * @param {1 | -1} by
 */
export function step(by) {
  const from = marked && isInSight(marked) ? rowIndex(marked) : rowIndex(topRow()) - 0.5;
  const stops = cursorView.rows.flatMap((row, index) => (row.isStop ? [index] : []));
  const ahead = by > 0 ? stops : stops.reverse();
  const next = ahead.find((index) => (index - from) * by > 0) ?? ahead.at(-1);
  moveTo((_, index) => index === next);
}

/** @param {HTMLElement} main */
export function followPointer(main) {
  // Safari gives a clicked link no focus.
  for (const type of ["focusin", "click"]) {
    // Before a button's own listener, which may draw other rows.
    main.addEventListener(
      type,
      ({ target }) => target instanceof Element && pick(rowIndex(target)),
      true,
    );
  }
}
