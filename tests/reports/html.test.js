// Drives the HTML report of `project` in Chromium.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { test } from "node:test";
import { browser, focusedId, open, texts } from "./browser.js";
import { writeLargeRun } from "./large-run.js";

const { OPFLIP, PROJECT, REPORTS } = process.env;
const results = JSON.parse(readFileSync(`${REPORTS}/results.json`, "utf8"));
const boundary = results.mutants.find((mutant) => mutant.mutator === "CONDITIONALS_BOUNDARY");

const shownIds = async (page) => (await texts(page, "main .card .id")).sort();
const idsWhere = (keep) =>
  results.mutants
    .filter(keep)
    .map((mutant) => mutant.id)
    .sort();

test("the overview has the terminal's scores, a cell for each mutant, and the rankings", async (t) => {
  const page = await open(t, "");
  const printed = readFileSync(`${PROJECT}/run.log`, "utf8");
  const figures = await texts(page, ".figure");
  assert.equal(figures.length, 3);
  for (const figure of figures) {
    const [, percent, name, part, whole] = figure.match(/(\d+%)\s+(\D+?)\s+(\d+) of (\d+)/);
    assert.match(printed, new RegExp(`${name} +${percent} \\(${part}/${whole}\\)`));
  }
  const cells = (kind) =>
    page.locator(`.map path${kind}`).evaluateAll((paths) => {
      return paths.flatMap((path) => path.getAttribute("d").match(/M/g)).length;
    });
  assert.equal(await cells(""), results.mutants.length);
  assert.equal(await cells(".survived"), results.score.survived);
  assert.deepEqual(
    await shownIds(page),
    idsWhere(({ status }) => status !== "KILLED"),
  );
  const ranked = results.findings.clusters.methods.map(({ method }) => `Till.${method}`);
  assert.deepEqual(await texts(page, ".panel:first-child code"), ranked);
  assert.deepEqual(await texts(page, ".panel:nth-child(3) code"), ["count();", "Till.sales"]);
});

test("a cell of the map shows its mutant, and opens it in the source", async (t) => {
  const page = await open(t, "");
  const cell = page.locator(".map path.uncovered");
  await cell.hover();
  const [id] = idsWhere((mutant) => mutant.status === "NO_COVERAGE");
  assert.equal(await page.locator(".tip .id").innerText(), id);
  await cell.click();
  await page.locator(".source").waitFor();
  assert.equal(await focusedId(page), id);
  assert.deepEqual(await texts(page, ".not-run .number"), ["21"]);
});

test("a survivor has its span marked, its diff and its reason, despite CRLF and tabs", async (t) => {
  const page = await open(t, `mutant=${boundary.id}`);
  assert.equal(await focusedId(page), boundary.id);
  assert.equal((await texts(page, ".line:has-text('5000') mark")).join(""), "cents >= 5000");
  assert.deepEqual(await texts(page, ".card:focus pre"), [
    'return "</script><b>𝒳".equals(code) || cents >= 5000;',
    'return "</script><b>𝒳".equals(code) || cents > 5000;',
  ]);
  assert.deepEqual(await texts(page, ".card:focus :is(del, ins)"), [">=", ">"]);
  assert.match(await page.locator(".card:focus .why").innerText(), /4999 and 5001, never 5000/);

  assert.equal(await page.locator(".card.killed").count(), 0);
  await page.locator(".line:has-text('cents + tax') .pips").click();
  assert.match((await texts(page, ".card.killed .why"))[0], /TillTest.addsTax.* failed/);
});

test("status, mutator, package and search each narrow the list", async (t) => {
  const page = await open(t, "view=mutants");
  assert.deepEqual(
    await shownIds(page),
    idsWhere(({ status }) => status !== "KILLED"),
  );
  await page.getByRole("button", { name: "Killed" }).click();
  await page.getByRole("button", { name: "Not covered" }).click();
  assert.deepEqual(
    await shownIds(page),
    idsWhere(({ status }) => status !== "NO_COVERAGE"),
  );
  await page.getByLabel("mutator").selectOption("MATH");
  assert.deepEqual(
    await shownIds(page),
    idsWhere(({ mutator }) => mutator === "MATH"),
  );
  await page.getByLabel("package").selectOption("shop.stock");
  const inShelf = idsWhere((mutant) => mutant.mutator === "MATH" && mutant.method === "left");
  assert.deepEqual(await shownIds(page), inShelf);
  await page.reload();
  assert.deepEqual(await shownIds(page), inShelf);

  await page.getByRole("button", { name: "Reset" }).click();
  await page.getByRole("searchbox").pressSequentially("NEVER 5000 boundary");
  assert.deepEqual(await shownIds(page), [boundary.id]);
  await page.getByRole("searchbox").fill("(no such [text");
  assert.deepEqual(await texts(page, ".empty"), ["No mutant matches."]);
});

test("the keyboard reaches the views, the mutants, the search and the help", async (t) => {
  const page = await open(t, "");
  await page.keyboard.press("2");
  await page.locator(".cards").waitFor();
  await page.keyboard.type("jjjk");
  const second = (await texts(page, ".card .id"))[1];
  assert.equal(await focusedId(page), second);
  await page.keyboard.press("Enter");
  await page.locator(".source").waitFor();
  assert.equal(await focusedId(page), second);

  await page.keyboard.type("/MATH");
  await page.keyboard.press("Escape");
  await page.keyboard.press("[");
  await page.getByRole("heading", { name: "Shelf.java" }).waitFor();
  await page.keyboard.press("?");
  assert.ok(await page.getByRole("dialog").isVisible());
});

test("the theme follows the system until it is switched, and then lasts", async (t) => {
  const page = await open(t, "", { colorScheme: "dark" });
  const red = () =>
    page.evaluate(() => Number(getComputedStyle(document.body).backgroundColor.match(/\d+/)[0]));
  assert.ok((await red()) < 50);
  await page.keyboard.press("t");
  assert.ok((await red()) > 200);
  await page.reload();
  assert.ok((await red()) > 200);
});

test("the kill table is there with a matrix, and has a mark for each kill", async (t) => {
  assert.deepEqual(await texts(await open(t, ""), "nav a"), ["Overview", "Mutants", "Files"]);
  const page = await open(t, "", { directory: `${PROJECT}/matrix` });
  await page.getByRole("link", { name: "Kill table" }).click();
  await page.locator("table").waitFor();
  const csv = readFileSync(`${PROJECT}/matrix/matrix.csv`, "utf8");
  for (const word of ["kills", "passes"]) {
    assert.equal(await page.locator(`td.${word}`).count(), csv.split(`,${word}`).length - 1);
  }
});

test("users' text is shown as it is, and makes no element", async (t) => {
  for (const view of ["mutants", "kills", `source&mutant=${boundary.id}`]) {
    const page = await open(t, `view=${view}&q=till`, { directory: `${PROJECT}/matrix` });
    assert.match(await page.locator("main").innerText(), /<\/script><img src/);
    assert.equal(await page.locator("img, script").count(), 0);
  }
});

test("the policy stops a script that is not the report's own", async (t) => {
  const page = await browser.newPage();
  t.after(() => page.close());
  const html = readFileSync(`${REPORTS}/index.html`, "utf8");
  await page.setContent(html.replace("</body>", "<script>window.ran = true</script>"));
  await page.locator(".map").waitFor();
  assert.equal(await page.evaluate(() => window.ran), undefined);
});

test("a source that has changed since the run is not shown", async (t) => {
  const directory = `${PROJECT}/stale`;
  mkdirSync(directory);
  const stale = structuredClone(results);
  for (const { source } of stale.mutants) {
    source.digest = "0";
  }
  writeFileSync(`${directory}/results.json`, JSON.stringify(stale));
  execFileSync(OPFLIP, ["report", directory], { cwd: PROJECT, stdio: "pipe" });
  const page = await open(t, `mutant=${boundary.id}`, { directory });
  assert.match(await page.locator(".caveat").innerText(), /Till.java has changed since the run/);
  assert.deepEqual(await texts(page, ".card:focus pre"), ["cents >= 5000", "cents > 5000"]);
  assert.equal(await page.locator(".line").count(), 0);
});

for (const apart of [true, false]) {
  test(`of 20,000 mutants in ${apart ? "many" : "a few"} files, only those in sight are drawn`, async (t) => {
    const directory = `${PROJECT}/large`;
    const last = writeLargeRun(directory, { apart }).findLast((it) => it.status === "SURVIVED");
    const page = await open(t, "", { directory });
    const painted = await page.evaluate(
      () =>
        new Promise((done) =>
          requestAnimationFrame(() => setTimeout(() => done(performance.now()))),
        ),
    );
    t.diagnostic(`opened and painted in ${Math.round(painted)} ms`);
    for (const [hash, selector] of [
      ["view=overview", ".tile"],
      ["view=files", "a.file-row"],
      ["view=mutants", ".card"],
      [`mutant=${last.id}`, ".card:focus"],
    ]) {
      await page.evaluate((hash) => location.assign(`#${hash}`), hash);
      await page.locator(selector).first().waitFor();
      assert.ok((await page.locator("*").count()) < 15_000, hash);
    }
    assert.equal(await focusedId(page), last.id);
  });
}
