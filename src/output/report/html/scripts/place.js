// The reader's place, and the history entry that holds it through Back and reloading.

/** In milliseconds. Scrolling or a held key would make more writes than browsers allow. */
const REST = 100;

export let place = storedPlace();
/** @type {Stage} */
let stage;
let [pendingWrite, isKeyHeld] = [0, false];

/**
 * @param {string} address
 * @returns {Place}
 */
function placeAt(address) {
  return { address, arrival: address, cursor: "", opened: {}, scroll: null };
}

/** @returns {Place} */
function storedPlace() {
  return { ...placeAt(location.hash), ...history.state, address: location.hash };
}

/** @param {Stage} given */
export function followHistory(given) {
  stage = given;
  // The browser would restore a height in pixels, at which a lazy list has other rows.
  history.scrollRestoration = "manual";
  addEventListener("popstate", () => {
    clearTimeout(pendingWrite);
    place = storedPlace();
    stage.draw(false);
  });
  addEventListener("scroll", writeAtRest, true);
  for (const type of /** @type {const} */ (["keydown", "keyup"])) {
    addEventListener(type, noteKey, true);
  }
  addEventListener("beforeunload", writeEntry);
  stage.draw(false);
}

/**
 * Goes to another place, from which Back returns unless it `replaces` this one.
 * @param {string} address
 * @param {{replaces?: boolean, keepsFocus?: boolean, carries?: (keyof Place)[]}} how
 */
export function visit(address, { replaces = false, keepsFocus = false, carries = [] } = {}) {
  if (!replaces) {
    writeEntry();
  }
  place = { ...placeAt(address), ...Object.fromEntries(carries.map((it) => [it, place[it]])) };
  if (!replaces) {
    store("pushState");
  }
  stage.draw(keepsFocus);
  if (replaces) {
    writeSoon();
  }
}

/**
 * Notes a change that the page shows already.
 * @param {Partial<Place>} changes
 */
export function amend(changes) {
  Object.assign(place, changes);
  writeSoon();
}

/**
 * Draws this place again with these changes.
 * @param {Partial<Place>} changes
 * @param {Element} [control] what should stay where it is on the screen
 */
export function redraw(changes = {}, control) {
  Object.assign(place, changes, { scroll: stage.measure(control) });
  stage.draw(true);
  writeSoon();
}

/** @param {KeyboardEvent} event */
function noteKey(event) {
  isKeyHeld = event.repeat;
}

function writeSoon() {
  if (isKeyHeld) {
    writeAtRest();
  } else {
    writeEntry();
  }
}

function writeAtRest() {
  clearTimeout(pendingWrite);
  pendingWrite = window.setTimeout(writeEntry, REST);
}

function writeEntry() {
  clearTimeout(pendingWrite);
  place.scroll = stage.measure();
  if (JSON.stringify(place) !== JSON.stringify(history.state)) {
    store("replaceState");
  }
}

/** @param {"pushState" | "replaceState"} how */
function store(how) {
  try {
    history[how](place, "", new URL(place.address, location.href));
  } catch {
    // Some browsers throw at their limit. The page goes on, and a later write catches up.
  }
}
