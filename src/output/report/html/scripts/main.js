// Puts the page together, and shows the view that the address names.

import { button, el } from "./dom.js";
import { filterBar } from "./filters.js";
import { focusStop, helpDialog, listenToKeys } from "./keys.js";
import { killTable } from "./kills.js";
import { fileTable, mutantList } from "./lists.js";
import { data, mutants } from "./model.js";
import { overview } from "./overview.js";
import { linkTo, viewName } from "./route.js";
import { choose } from "./selection.js";
import { source } from "./source.js";

/** @type {[name: string, tab: string | null, make: (chosen: Chosen, width: number) => View][]} */
const VIEWS = [
  ["overview", "Overview", overview],
  ["mutants", "Mutants", mutantList],
  ["files", "Files", fileTable],
  ["kills", data.matrix && "Kill table", killTable],
  ["source", null, source],
];

const [tabs, main, help] = [el("nav"), el("main"), helpDialog()];
const filters = filterBar((address) => {
  // Back should undo a change of view, not each letter typed.
  location.replace(address);
  show();
});
/** @type {View} */
let view;
let [shownAddress, shownWidth] = ["", 0];

function show() {
  [shownAddress, shownWidth] = [location.hash, main.clientWidth];
  const chosen = choose();
  const [name, , make] = VIEWS.find(([name]) => name === viewName()) ?? VIEWS[0];
  const current = name === "source" ? "files" : name;
  const links = VIEWS.map(
    ([name, tab]) =>
      tab && el("a", { href: linkTo(name), "aria-current": String(name === current) }, tab),
  );
  tabs.replaceChildren(...links.flatMap((link) => link || []));
  filters.update(chosen);
  view = make(chosen, shownWidth);
  main.replaceChildren(view.node);
  if (chosen.shown.length === 0 && name !== "source") {
    main.append(el("p", "empty", whyEmpty(chosen)));
  }
  scrollTo(0, 0);
  if (view.start !== undefined) {
    focusStop(view, view.start);
  }
}

/** @param {Chosen} chosen */
function whyEmpty({ matching, kinds }) {
  if (matching.length === 0) {
    return mutants.length ? "No mutant matches." : "There was nothing to mutate.";
  }
  return kinds.has("survived") && kinds.has("uncovered")
    ? "No mutant here goes undetected."
    : "No mutant here has that status.";
}

function toggleTheme() {
  const { dataset } = document.documentElement;
  dataset.theme = dataset.theme === "dark" ? "light" : "dark";
}

const darkness = matchMedia("(prefers-color-scheme: dark)");
function followSystemTheme() {
  document.documentElement.dataset.theme = darkness.matches ? "dark" : "light";
}
darkness.addEventListener("change", followSystemTheme);
followSystemTheme();

document.title = `${data.scores[0][0]}% · Mutation report`;
const logo = el(
  "a",
  { class: "logo", href: "#" },
  el("span", {}, el("i"), el("i"), el("i"), el("i")),
  "opflip",
);
const tools = [
  button({ id: "theme", title: "Light or dark (t)" }, toggleTheme, "Theme"),
  button({ id: "help", title: "Keys (?)" }, () => help.showModal(), "Keys"),
];
const masthead = el("div", "masthead", logo, tabs, el("span", "spring"), tools);
document.body.replaceChildren(el("header", "top", masthead, filters.node), main, help);

addEventListener("hashchange", () => location.hash !== shownAddress && show());
addEventListener(
  "resize",
  () => viewName() === "overview" && main.clientWidth !== shownWidth && show(),
);
listenToKeys(() => view, filters.search);
show();
