// Makes elements. Strings become text nodes, so nothing here can turn users' text into markup.

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {string | Record<string, string>} attributes or just the class
 * @param {(Child | Child[])[]} children
 */
export function el(tag, attributes = {}, ...children) {
  const element = document.createElement(tag);
  const all = typeof attributes === "string" ? { class: attributes } : attributes;
  for (const [name, value] of Object.entries(all)) {
    element.setAttribute(name, value);
  }
  for (const child of children.flat()) {
    if (child instanceof Node) {
      element.append(child);
    } else if (child || child === 0) {
      element.append(typeof child === "number" ? number(child) : printable(child));
    }
  }
  return element;
}

/**
 * @param {string} tag
 * @param {Record<string, string>} attributes
 * @param {Element[]} children
 */
export function svg(tag, attributes, children = []) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) {
    element.setAttribute(name, value);
  }
  element.append(...children);
  return element;
}

/**
 * @param {string | Record<string, string>} attributes
 * @param {(element: HTMLElement) => void} action
 * @param {Child[]} children
 */
export function button(attributes, action, ...children) {
  const element = el("button", attributes, children);
  element.addEventListener("click", () => action(element));
  return element;
}

/**
 * Shows the characters that would hide, or reorder the code around them.
 * @param {string} text
 */
function printable(text) {
  return text.replace(/[^\P{Cc}\t\n]|[\u202a-\u202e\u2066-\u2069]/gu, "\ufffd");
}

/** @param {number} value */
export function number(value) {
  return String(value).replace(/\B(?=(\d{3})+$)/g, ",");
}

/**
 * @param {number} value
 * @param {string} noun
 */
export function count(value, noun) {
  return `${number(value)} ${noun}${value === 1 ? "" : "s"}`;
}
