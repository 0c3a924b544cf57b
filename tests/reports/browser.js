// Opens reports in one Chromium, for the tests of a file.

import assert from "node:assert/strict";
import { after } from "node:test";
import { pathToFileURL } from "node:url";
import { launch } from "../../scripts/chromium.js";

export const browser = await launch();
// A context takes longer to make than most tests take to run.
const context = await browser.newContext();
context.setDefaultTimeout(15_000);
after(() => browser.close());

/** The test fails if the page has an error, breaks its policy, opens a dialog or loads anything. */
export async function open(t, hash, { directory = process.env.REPORTS, colorScheme } = {}) {
  const page = await context.newPage();
  const url = pathToFileURL(`${directory}/index.html`).href;
  const faults = [];
  page.on("pageerror", (error) => faults.push(error));
  page.on("console", (message) => faults.push(message.text()));
  page.on("dialog", (dialog) => faults.push(dialog.message()));
  page.on("request", (request) => request.url().startsWith(url) || faults.push(request.url()));
  t.after(async () => {
    await page.close();
    assert.deepEqual(faults, []);
  });
  if (colorScheme) {
    await page.emulateMedia({ colorScheme });
  }
  await page.goto(`${url}#${hash}`);
  return page;
}

export const texts = (page, selector) => page.locator(selector).allInnerTexts();
export const focusedId = (page) => page.locator(".card:focus .id").innerText();
