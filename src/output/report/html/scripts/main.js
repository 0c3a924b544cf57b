// Puts the page together, and draws the reader's place.

import { followPointer, startCursor } from "./cursor.js";
import { button, el } from "./dom.js";
import { filterBar } from "./filters.js";
import { helpDialog, listenToKeys } from "./keys.js";
import { killTable } from "./kills.js";
import { listenToLinks } from "./links.js";
import { fileTable, mutantList } from "./lists.js";
import { data } from "./model.js";
import { emptiness, notice } from "./notices.js";
import { overview } from "./overview.js";
import { followHistory, place, redraw } from "./place.js";
import { linkTo, viewName } from "./route.js";
import { choose } from "./selection.js";
import { source } from "./source.js";
import { startTheme, toggleTheme } from "./theme.js";
import { centre, measureScroll, restoreScroll } from "./viewport.js";

/** @type {Record<string, [tab: string | null, make: (chosen: Chosen, width: number) => View]>} */
const VIEWS = {
  overview: ["Overview", overview],
  mutants: ["Mutants", mutantList],
  files: ["Files", fileTable],
  kills: [data.matrix && "Kill table", killTable],
  source: [null, source],
};

const tabs = Object.entries(VIEWS).flatMap(([name, [tab]]) =>
  tab ? [{ name, link: el("a", {}, tab) }] : [],
);
const [main, help, filters] = [el("main"), helpDialog(), filterBar()];
/** @type {View} */
let view;
let drawnWidth = 0;

/**
 * Links, filters, Back, reloading and opening something all end here.
 * @param {boolean} keepsFocus whether the control in use should keep it from the chosen row
 */
function draw(keepsFocus) {
  const [name, chosen, focused] = [viewName(), choose(), document.activeElement];
  const [tab, make] = VIEWS[name];
  document.title = `${data.scores[0][0]}% · ${tab ?? chosen.file?.name ?? "Files"} · Mutation report`;
  for (const { name: own, link } of tabs) {
    link.href = linkTo(own);
    link.setAttribute("aria-current", String(own === (tab ? name : "files")));
  }
  filters.update(chosen);
  drawnWidth = main.clientWidth;
  view = make(chosen, drawnWidth);
  main.replaceChildren(...[notice(chosen), view.node, emptiness(chosen)].flatMap((it) => it || []));

  const cursor = startCursor(view, chosen.target);
  if (!(place.scroll && restoreScroll(view, place.scroll))) {
    scrollTo(0, 0);
    if (cursor && cursor.getBoundingClientRect().bottom > innerHeight) {
      centre(cursor);
    }
  }
  if (!keepsFocus && focused instanceof HTMLElement && filters.node.contains(focused)) {
    focused.blur();
  }
  const control = successorOf(focused);
  (keepsFocus ? (control ?? cursor) : (cursor ?? control))?.focus({ preventScroll: true });
}

/**
 * The control that had the focus, or the one that has been drawn in its stead.
 * @param {Element | null} focused
 */
function successorOf(focused) {
  const key = focused?.getAttribute("data-control");
  const control = key
    ? main.querySelector(`[data-control="${CSS.escape(key)}"]`)
    : document.querySelector(".top :focus");
  return control instanceof HTMLElement ? control : null;
}

const logo = el(
  "a",
  { class: "logo", href: "#view=overview" },
  el("span", {}, el("i"), el("i"), el("i"), el("i")),
  "opflip",
);
const nav = el(
  "nav",
  {},
  tabs.map(({ link }) => link),
);
const tools = [
  button({ id: "theme", title: "Light or dark (t)" }, toggleTheme, "Theme"),
  button({ id: "help", title: "Keys (?)" }, () => help.showModal(), "Keys"),
];
const masthead = el("div", "masthead", logo, nav, el("span", "spring"), tools);
document.body.replaceChildren(el("header", "top", masthead, filters.node), main, help);

startTheme();
addEventListener(
  "resize",
  () => viewName() === "overview" && main.clientWidth !== drawnWidth && redraw(),
);
listenToKeys(filters);
listenToLinks();
followPointer(main);
followHistory({ draw, measure: (control) => measureScroll(view, control) });
