// Draws a real report as SVG, for the README: report-picture.js INDEX.HTML MUTANT-ID > picture.svg

import { pathToFileURL } from "node:url";
import { launch } from "./chromium.js";

const WIDTH = 1180;

/**
 * Runs in the page. Turns the boxes, paths and text between two heights into SVG elements.
 * @param {{top: number, bottom: number}} band
 */
function trace({ top, bottom }) {
  /** @type {string[]} */
  const drawn = [];
  /** @param {number} value */
  const round = (value) => Math.round(value * 10) / 10;
  /** @param {string} colour */
  const hex = (colour) => {
    const [red, green, blue, alpha = 1] = (colour.match(/[\d.]+/g) ?? []).map(Number);
    return alpha ? `#${((1 << 24) | (red << 16) | (green << 8) | blue).toString(16).slice(1)}` : "";
  };
  /** @type {(box: number[], fill: string, radius?: number) => void} */
  const rect = ([x, y, width, height], fill, radius) => {
    const place = `x="${round(x)}" y="${round(y)}" width="${round(width)}" height="${round(height)}"`;
    if (fill && width > 0 && height > 0) {
      drawn.push(`<rect ${place} fill="${fill}"${radius ? ` rx="${radius}"` : ""}/>`);
    }
  };
  /** @type {(words: string, box: DOMRect, style: CSSStyleDeclaration) => void} */
  const text = (words, box, style) => {
    const size = Number.parseFloat(style.fontSize);
    const kinds = [
      style.fontFamily.includes("monospace") && "m",
      Number(style.fontWeight) > 500 && "b",
    ];
    const safe = words.replace(/[&<>]/g, (c) => `&#${c.charCodeAt(0)};`);
    // The reader's fonts differ from these, so each run of text is fitted to its width.
    drawn.push(
      `<text x="${round(box.x)}" y="${round(box.y + box.height / 2 + size * 0.35)}" ` +
        `textLength="${round(box.width)}" lengthAdjust="spacingAndGlyphs" font-size="${size}" fill="${hex(style.color)}" ` +
        `class="${kinds.filter(Boolean).join(" ")}">${safe}</text>`,
    );
  };

  /** @type {(node: Text, style: CSSStyleDeclaration, right: number) => void} */
  function words(node, style, right) {
    const range = document.createRange();
    /** @type {(from: number, to: number) => DOMRect} */
    const boxOf = (from, to) => {
      range.setStart(node, from);
      range.setEnd(node, to);
      return range.getBoundingClientRect();
    };
    const rows = new Map();
    for (let at = 0; at < node.length; at++) {
      const box = boxOf(at, at + 1);
      if (node.data[at].trim() && box.right <= right + 1) {
        rows.set(box.y, [rows.get(box.y)?.[0] ?? at, at + 1]);
      }
    }
    for (const [from, to] of rows.values()) {
      const isCut = Number.isFinite(right) && to < node.data.trimEnd().length;
      text(
        isCut ? `${node.data.slice(from, to - 1)}…` : node.data.slice(from, to),
        boxOf(from, to),
        style,
      );
    }
  }

  /** @param {Element} element */
  function visit(element) {
    const [box, style] = [element.getBoundingClientRect(), getComputedStyle(element)];
    if (!element.checkVisibility() || box.bottom <= top || box.top >= bottom) {
      return;
    }
    if (element instanceof SVGPathElement) {
      const { x, y } = (element.ownerSVGElement ?? element).getBoundingClientRect();
      const shape = `d="${element.getAttribute("d")}" fill="${hex(style.fill)}"`;
      drawn.push(`<path transform="translate(${Math.round(x)} ${Math.round(y)})" ${shape}/>`);
      return;
    }
    const [above, after, below, before, radius] = [
      ...["top", "right", "bottom", "left"].map((side) => `border-${side}-width`),
      "border-top-left-radius",
    ].map((name) => Number.parseFloat(style.getPropertyValue(name)));
    const { x, y, width, height } = box;
    if (above && below) {
      rect([x, y, width, height], hex(style.borderLeftColor), radius);
      rect([x + before, y, width - before, height], hex(style.borderTopColor), radius);
    } else {
      rect([x, y + height - below, width, below], hex(style.borderBottomColor));
      rect([x + width - after, y, after, height], hex(style.borderRightColor));
    }
    const inside = [x + before, y + above, width - before - after, height - above - below];
    rect(inside, hex(style.backgroundColor), radius);
    const sign = getComputedStyle(element, "::before");
    if (sign.content.startsWith('"')) {
      text(sign.content.slice(1, -1), new DOMRect(x + 9, y, 8, 23), sign);
    }
    if (element instanceof HTMLSelectElement || element instanceof HTMLInputElement) {
      const label =
        element instanceof HTMLSelectElement ? element.options[0].text : element.placeholder;
      text(label, new DOMRect(x + 11, y, label.length * 6.2, height), style);
      return;
    }
    for (const child of element.childNodes) {
      if (child instanceof Element) {
        visit(child);
      } else if (child instanceof Text) {
        words(child, style, style.textOverflow === "ellipsis" ? box.right : Infinity);
      }
    }
  }
  visit(document.body);
  return drawn.join("\n");
}

const [file, id] = process.argv.slice(2);
const browser = await launch();
const page = await browser.newPage({ viewport: { width: WIDTH, height: 20_000 } });

/** @param {string} selector */
async function edges(selector) {
  const { y = 0, height = 0 } = (await page.locator(selector).boundingBox()) ?? {};
  return [y, y + height];
}

await page.goto(pathToFileURL(file).href);
const overviewEnd = (await edges(".map"))[1] + 20;
const overview = await page.evaluate(trace, { top: 0, bottom: overviewEnd });
await page.goto(`${pathToFileURL(file).href}#mutant=${id}`);
const [cardTop, cardBottom] = await edges(".card:focus");
// Three lines before the card, and two after it.
const [top, bottom] = [cardTop - 6 - 63, cardBottom + 8 + 42];
const source = await page.evaluate(trace, { top, bottom });
await browser.close();

const height = Math.round(overviewEnd + bottom - top + 20);
console.log(`<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 ${WIDTH} ${height}" width="${WIDTH}" xml:space="preserve">
<style>text{font-family:system-ui,"Segoe UI",Helvetica,Arial,sans-serif}.m{font-family:ui-monospace,Menlo,Consolas,"Liberation Mono",monospace}.b{font-weight:600}</style>
${overview}
<svg y="${overviewEnd}" height="${bottom - top}" viewBox="0 ${top} ${WIDTH} ${bottom - top}">
${source}
</svg>
</svg>`);
