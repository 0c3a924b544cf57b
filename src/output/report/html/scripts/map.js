// The picture of the whole run: a tile for each file, and in it a cell for each mutant.

import { card } from "./card.js";
import { count, el, svg } from "./dom.js";
import { groupBy, isUndetected, KINDS } from "./model.js";
import { linkTo, linkToMutant } from "./route.js";
import { treemap } from "./treemap.js";

/** With more files than this, a tile is a package. */
const MOST_FILES = 120;
// All in pixels.
const [GUTTER, LABEL, LARGEST_CELL] = [8, 20, 26];

/**
 * @param {Chosen} chosen
 * @param {number} fullWidth
 */
export function map({ matching, kinds }, fullWidth) {
  const [files, packages] = [
    groupBy(matching, (mutant) => mutant.file.key),
    groupBy(matching, (mutant) => mutant.package),
  ];
  const byPackage = files.size > MOST_FILES && packages.size > 1;
  const groups = [...(byPackage ? packages : files).values()].sort((a, b) => b.length - a.length);
  const width = Math.min(fullWidth, matching.length * LARGEST_CELL + groups.length * 140);
  const wanted = (matching.length * 280 + groups.length * 6000) / width;
  const height = Math.round(Math.max(48, Math.min(wanted, groups.length > 40 ? 560 : 420)));
  // Each tile gets more than its share, so that a small file has room for its name.
  const allowance = matching.length / groups.length / 3;
  const usual = Math.sqrt((width * height) / (matching.length + allowance * groups.length));
  const look = { kinds, largestCell: Math.min(LARGEST_CELL, usual) };
  const boxes = treemap(
    groups.map((group) => group.length + allowance),
    { x: 0, y: 0, width: width + GUTTER, height: height + GUTTER },
  );
  const tip = el("div", { class: "tip", hidden: "" });
  const stem = byPackage ? commonStart([...packages.keys()]) : "";
  const tiles = groups.map((group, at) => {
    const [{ file, package: inPackage }] = group;
    const [name, fullName, href] = byPackage
      ? [inPackage.slice(stem.length), inPackage, linkTo("overview", { package: inPackage })]
      : [file.name.replace(/\.java$/, ""), file.key, linkTo("source", { file: file.key })];
    return tile(group, { name, fullName, href }, boxes[at], look, tip);
  });
  const node = el("div", "map", tiles, tip);
  node.style.height = `${height}px`;
  const caption = `A tile is a ${byPackage ? "package" : "file"}; a cell is a mutant, in source order`;
  return { node, caption };
}

/** @param {string[]} packages */
function commonStart(packages) {
  let stem = packages[0].replace(/[^.]*$/, "");
  while (!packages.every((name) => name.startsWith(stem))) {
    stem = stem.replace(/[^.]*\.$/, "");
  }
  return stem;
}

/**
 * @param {Mutant[]} group
 * @param {{name: string, fullName: string, href: string}} target
 * @param {Box} box
 * @param {{kinds: Set<Kind>, largestCell: number}} look
 * @param {HTMLElement} tip
 */
function tile(group, { name, fullName, href }, box, { kinds, largestCell }, tip) {
  const [width, height] = [box.width, box.height].map((side) => Math.max(side - GUTTER, side / 2));
  const hasLabel = width >= 36 && height >= LABEL + 8;
  const room = height - (hasLabel ? LABEL : 0);
  const fitting = Math.min(group.length, Math.ceil(Math.sqrt((group.length * width) / room)));
  const columns = Math.max(fitting, Math.round(width / largestCell));
  const cell = [width / columns, Math.min(largestCell, room / Math.ceil(group.length / columns))];
  const paths = KINDS.filter((kind) => group.some((mutant) => mutant.kind === kind)).map((kind) => {
    const d = outline(group, kind, columns, cell);
    return svg("path", { class: kinds.has(kind) ? kind : "muted", d });
  });
  const cells = svg("svg", { width: width.toFixed(1), height: room.toFixed(1) }, paths);
  const open = group.filter(isUndetected).length;
  const summary = `${fullName}: ${open} of ${count(group.length, "mutant")} undetected`;
  const label = el("span", { title: summary }, el("b", {}, name), open > 0 && el("em", {}, open));
  const node = el("a", { class: "tile", href, "aria-label": summary }, hasLabel && label, cells);
  Object.assign(node.style, { left: `${box.x}px`, top: `${box.y}px`, width: `${width}px` });

  cells.addEventListener("mousemove", (event) => {
    const corner = cells.getBoundingClientRect();
    const column = Math.floor((event.clientX - corner.x) / cell[0]);
    const mutant = group[Math.floor((event.clientY - corner.y) / cell[1]) * columns + column];
    // Cells too small to aim at leave the click to the tile.
    node.href = mutant && cell[0] >= 6 ? linkToMutant(mutant) : href;
    showTip(tip, mutant, event);
  });
  cells.addEventListener("mouseleave", (event) => {
    node.href = href;
    showTip(tip, undefined, event);
  });
  return node;
}

/**
 * One path for all cells of a kind, since a browser is slow with an element for each.
 * @param {Mutant[]} group
 * @param {Kind} kind
 * @param {number} columns
 * @param {number[]} cell its width and height
 */
function outline(group, kind, columns, [width, height]) {
  const gap = Math.min(2, Math.floor(Math.min(width, height) / 5));
  /** @param {number} value */
  const snap = (value) => (gap ? Math.round(value) : Math.round(value * 10) / 10);
  const boxes = group.map((mutant, at) => {
    const [column, row] = [at % columns, Math.floor(at / columns)];
    const [left, top] = [snap(column * width), snap(row * height)];
    const [right, bottom] = [snap((column + 1) * width) - gap, snap((row + 1) * height) - gap];
    return mutant.kind === kind ? `M${left} ${top}H${right}V${bottom}H${left}z` : "";
  });
  return boxes.join("");
}

/**
 * @param {HTMLElement} tip
 * @param {Mutant | undefined} mutant
 * @param {MouseEvent} event
 */
function showTip(tip, mutant, { clientX, clientY }) {
  tip.hidden = !mutant;
  if (mutant) {
    tip.replaceChildren(card(mutant));
    const fitsBelow = clientY + tip.offsetHeight + 24 < innerHeight;
    tip.style.left = `${Math.max(8, Math.min(clientX + 12, innerWidth - tip.offsetWidth - 24))}px`;
    tip.style.top = `${fitsBelow ? clientY + 16 : clientY - tip.offsetHeight - 12}px`;
  }
}
