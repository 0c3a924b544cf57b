// The HTML report keeps the reader's place through links, searches, Back and reloading.

import assert from "node:assert/strict";
import { test } from "node:test";
import { focusedId, open, texts } from "./browser.js";
import { writeLibrary } from "./library.js";

const directory = `${process.env.PROJECT}/library`;
writeLibrary(directory);

const PARSER = "view=source&file=cli%2FParser.java";
const read = (t, hash) => open(t, hash, { directory });
const hashOf = (page) => page.evaluate(() => location.hash.slice(1));
const named = async (page, name) => new URLSearchParams(await hashOf(page)).get(name);
const enter = (page) => page.keyboard.press("Enter");

async function search(page, words) {
  await page.keyboard.press("/");
  await page.keyboard.insertText(words);
}

/** As from the address bar: a new entry, with nothing stored in it. */
const enterAddress = (page, hash) => page.evaluate((hash) => location.assign(`#${hash}`), hash);

const go = (page, by) =>
  page.evaluate(
    (by) =>
      new Promise((done) => {
        addEventListener("popstate", () => done(), { once: true });
        history.go(by);
      }),
    by,
  );

/** What the reader sees, once the lazy rows have had their frames. */
const screen = (page) =>
  page.evaluate(async () => {
    await new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)));
    const parts = document.querySelectorAll("main :is([data-row], .entry, h1, h2, .more)");
    const seen = [...parts].flatMap((part) => {
      const { top, bottom, left } = part.getBoundingClientRect();
      const mark = part.matches(".chosen") ? "chosen " : "";
      return bottom > 0 && top < innerHeight ? [[mark + part.textContent, top, left]] : [];
    });
    return { hash: location.hash, seen };
  });

/** Browsers scroll by whole pixels, and rows have fractions. */
async function assertShows(page, expected) {
  const { hash, seen } = await screen(page);
  const snapped = seen.map(([text, top, left], at) => {
    const wanted = expected.seen[at]?.[1];
    return [text, Math.abs(top - wanted) <= 1 ? wanted : top, left];
  });
  assert.deepEqual({ hash, seen: snapped }, expected);
}

async function scrollDown(page, share) {
  await page.evaluate(
    (share) => scrollTo(0, (document.body.scrollHeight - innerHeight) * share),
    share,
  );
  await page.waitForFunction(() =>
    [...document.querySelectorAll("[data-row], .entry")].some((row) => {
      const { top } = row.getBoundingClientRect();
      return top > 200 && top < innerHeight;
    }),
  );
  await screen(page);
}

/** Clicks one that is in sight already, since Playwright's own click may scroll. */
async function clickInSight(page, selector) {
  const { x, y } = await page.locator(selector).evaluateAll((all) => {
    const boxes = all.map((element) => element.getBoundingClientRect());
    return boxes.find(({ top, bottom }) => top > 130 && bottom < innerHeight).toJSON();
  });
  await page.mouse.click(x + 8, y + 8);
}

const chosenRow = async (page) => Number(await page.locator(".chosen").getAttribute("data-row"));

test("Enter in the search goes to a match in another file, and Back returns", async (t) => {
  const page = await read(t, PARSER);
  await page.keyboard.type("jjjjj");
  const before = await screen(page);
  for (const [words, id] of [
    ["indexOfWrap", "Help-0-0"],
    ["Option-1-2", "Option-1-2"],
  ]) {
    await search(page, words);
    await enter(page);
    assert.equal(await focusedId(page), id);
    await go(page, -1);
    await assertShows(page, before);
  }
  await search(page, "Help-0-0");
  assert.deepEqual(await texts(page, ".notice"), [
    "No mutant in this file matches.1 mutant in other files",
  ]);
});

test("the address names the mutant that a key or a click chose", async (t) => {
  const page = await read(t, "view=mutants");
  await page.keyboard.type("jjj");
  const inList = await hashOf(page);
  await page.reload();
  assert.equal(await focusedId(page), "Parser-1-0");

  await enter(page);
  await page.locator(".card:has-text('Parser-1-1') .why").click();
  const inSource = await hashOf(page);
  assert.equal(await page.locator(".card:focus a").getAttribute("href"), `#${inSource}`);
  await page.getByRole("link", { name: "Show all lines" }).click();
  assert.equal(await focusedId(page), "Parser-1-1");

  const other = await read(t, inSource);
  assert.equal(await focusedId(other), "Parser-1-1");
  await enterAddress(other, inList);
  assert.equal(await focusedId(other), "Parser-1-0");
});

for (const [view, hash, opens, link] of [
  ["the overview", "view=overview", [".panel .more"], "a.entry"],
  ["the list", "view=mutants", [], ".card a"],
  ["the files", "view=files", [], "a.file-row"],
  ["a source", PARSER, ["button.pips", ".fold"], null],
  ["the kill table", "view=kills&row=50", [".panel .more"], "tbody a"],
]) {
  test(`Back and reloading return to the same place in ${view}`, async (t) => {
    const page = await read(t, hash);
    await page.setViewportSize({ width: 860, height: 720 });
    await scrollDown(page, opens.length && link ? 1 : 0.9);
    for (const control of opens) {
      const closed = await screen(page);
      await clickInSight(page, control);
      assert.notDeepEqual(await screen(page), closed);
    }
    if (link) {
      await scrollDown(page, 0.7);
    }
    await page.evaluate(() => document.querySelector(".wide")?.scrollTo(6, 0));
    await page.keyboard.type("jj");
    await page.evaluate(() => scrollBy(0, 37));
    const [before, row] = [await screen(page), await chosenRow(page)];
    assert.ok(row > 2, "j starts from what is in sight");

    await page.keyboard.press(link ? "Enter" : "]");
    const away = await screen(page);
    assert.notEqual(away.hash, before.hash);
    await go(page, -1);
    await assertShows(page, before);
    await page.reload();
    await assertShows(page, before);
    await page.keyboard.type("jk");
    assert.equal(await chosenRow(page), row);

    if (link) {
      await clickInSight(page, link);
      await go(page, -1);
      const clicked = await chosenRow(page);
      await page.keyboard.press("j");
      assert.equal(await chosenRow(page), clicked + 1);
    }
  });
}

test("a place with no chosen mutant is kept too, also for Forward", async (t) => {
  const page = await read(t, "");
  await page.keyboard.press("2");
  await scrollDown(page, 0.95);
  const before = await screen(page);
  await page.reload();
  await assertShows(page, before);
  await go(page, -1);
  await go(page, 1);
  await assertShows(page, before);
});

test("Back undoes a whole search from the overview, and then a filter", async (t) => {
  const page = await read(t, "");
  await page.getByRole("button", { name: "Killed" }).click();
  await page.keyboard.type("/wrap");
  assert.equal(await hashOf(page), "view=mutants&status=killed&q=wrap");
  await go(page, -1);
  assert.equal(await hashOf(page), "view=overview&status=killed");
  assert.equal(await page.locator(".map").count(), 1);
  assert.equal(await page.locator("input:focus").count(), 0);
  await go(page, -1);
  assert.equal(await hashOf(page), "");
});

test("a filter or a search stays in the file that #mutant=ID opened", async (t) => {
  const page = await read(t, "mutant=Option-1-1");
  await page.getByLabel("mutator").selectOption("MATH");
  assert.deepEqual(await texts(page, ".id"), ["Option-0-1", "Option-1-1", "Option-2-1"]);
  assert.deepEqual(await texts(page, ".chosen .id"), ["Option-1-1"]);
  await enterAddress(page, "mutant=Option-1-2");
  await search(page, "hasArgName");
  assert.deepEqual(await texts(page, "h1"), ["Option.java"]);
  assert.deepEqual(await texts(page, ".id"), ["Option-0-0", "Option-0-1", "Option-0-2"]);
});

test("a link to what the report lacks gets a notice, and chooses nothing", async (t) => {
  const page = await read(t, "");
  for (const [hash, words] of [
    [`${PARSER}&mutant=<img>`, /no mutant <img>/],
    ["mutant=gone", /no mutant gone/],
    ["view=mutants&mutant=gone", /no mutant gone/],
    ["view=source&file=Gone.java", /no file Gone.java/],
  ]) {
    await enterAddress(page, hash);
    assert.match(await page.getByRole("status").innerText(), words);
    assert.equal(await page.locator(".chosen, .card:focus, img").count(), 0);
  }
});

test("a search for a method's name puts that method first", async (t) => {
  const page = await read(t, "view=mutants");
  for (const [words, id] of [
    ["hasArg", "Option-1-0"],
    ["hasarg math", "Option-1-1"],
    ["indexOfWrap()", "Help-0-0"],
    ["Help#indexOfWrap(String, int)", "Help-0-0"],
    ["new Option", "Option-2-0"],
    ["Help.sort (lambda)", "Help-1-0"],
    ["Parser.java:200", "Parser-9-0"],
  ]) {
    await search(page, words);
    await enter(page);
    assert.equal(await focusedId(page), id, words);
  }
});

test("the kill table finds a mutant's page, and keeps it through the pages of tests", async (t) => {
  const page = await read(t, "view=kills&mutant=Parser-17-0");
  await page.keyboard.press("j");
  await page.getByRole("link", { name: "Next" }).last().click();
  await enter(page);
  assert.deepEqual(await texts(page, ".pagers p"), [
    "Mutants 51–100 of 501PreviousNext",
    "Tests 81–90 of 90Previous",
  ]);
  assert.equal(await named(page, "mutant"), "Parser-17-1");
  await page.keyboard.press("]");
  assert.match((await texts(page, ".pagers p"))[0], /101–150/);
});

test("a held key does not make the browser refuse the address", async (t) => {
  const page = await read(t, "view=mutants");
  await page.evaluate(() => {
    for (let times = 0; times < 241; times++) {
      dispatchEvent(new KeyboardEvent("keydown", { key: "j", repeat: true }));
    }
  });
  await page.waitForURL(/mutant=Parser-120-0/);
});
