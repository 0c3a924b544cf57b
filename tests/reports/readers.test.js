// Other programs read the reports in $REPORTS, of a run on the project in $PROJECT.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdtempSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { createRequire } from "node:module";
import { tmpdir } from "node:os";
import { test } from "node:test";
import { fileURLToPath } from "node:url";
import Ajv from "ajv";
import addFormats from "ajv-formats";
import { schema as strykerSchema } from "mutation-testing-report-schema";
import { launch } from "../../scripts/chromium.js";

const { JARS, PROJECT, REPORTS } = process.env;
const here = (path) => fileURLToPath(new URL(path, import.meta.url));
const json = (name) => JSON.parse(readFileSync(`${REPORTS}/${name}`, "utf8"));
const { mutants, score, suite } = json("results.json");
const withStatus = (...statuses) => mutants.filter(({ status }) => statuses.includes(status));
const allAndDetected = `${mutants.length} ${withStatus("KILLED", "TIMED_OUT", "MEMORY_ERROR").length}`;

function java(program, ...rest) {
  const line = ["-XX:TieredStopAtLevel=1", "-cp", `${JARS}/*`, here(program), ...rest];
  return execFileSync("java", line, { encoding: "utf8", stdio: "pipe" }).trim();
}

function jenkinsByRecipe(workspace) {
  const recipe = readFileSync(here("../../recipes/Jenkinsfile"), "utf8");
  const [, pattern] = recipe.match(/pattern: '(.*)'/);
  return java("Jenkins.java", workspace, pattern, recipe.includes("ignoreParsingErrors: true"));
}

function assertValid(schema, document) {
  const ajv = addFormats(new Ajv({ strict: false, unicodeRegExp: false }));
  assert.ok(ajv.validate(schema, document), ajv.errorsText());
  assert.ok(!ajv.validate(schema, {}), "the schema takes anything");
}

test("PIT's aggregator counts the same statuses and the same covered lines", (t) => {
  const out = mkdtempSync(`${tmpdir()}/opflip-aggregate-`);
  t.after(() => rmSync(out, { recursive: true }));
  const paths = [REPORTS, `${PROJECT}/classes`, `${PROJECT}/src/main/java`, out];
  const counts = java("Aggregate.java", ...paths);
  assert.equal(counts, `${mutants.length} ${withStatus("SURVIVED", "NO_COVERAGE").length}`);

  const pages = readdirSync(out, { recursive: true }).filter((name) => name.endsWith(".java.html"));
  const html = pages.map((name) => readFileSync(`${out}/${name}`, "utf8")).join("");
  for (const status of new Set(mutants.map((mutant) => mutant.status))) {
    assert.equal(html.split(`<p class='${status}'>`).length - 1, withStatus(status).length, status);
  }
  const summary = readFileSync(`${out}/index.html`, "utf8");
  const [lines] = summary.match(/(?<=coverage_legend">)\d+\/\d+/);
  assert.equal(lines, `${suite.lines_covered}/${suite.lines_total}`);
  t.diagnostic(`mutants and undetected: ${counts}; lines: ${lines}`);
});

test("Jenkins scores a build of two modules by the recipe, and not by default", () => {
  const workspace = `${PROJECT}/modules`;
  assert.equal(jenkinsByRecipe(workspace), allAndDetected);
  // It drops the score of a source file that it meets twice.
  assert.equal(java("Jenkins.java", workspace, "**/mutations.xml", false), `${mutants.length} 0`);
});

test("Jenkins takes a report without mutants by the recipe, and not by default", () => {
  const workspace = `${PROJECT}/unchanged`;
  assert.equal(jenkinsByRecipe(workspace), "0 0");
  assert.throws(
    () => java("Jenkins.java", workspace, "**/mutations.xml", false),
    /not contain data/,
  );
});

test("Jenkins takes the XML of a full matrix", () => {
  assert.equal(java("Jenkins.java", PROJECT, "matrix/mutations.xml", false), allAndDetected);
});

test("SonarQube finds the mutants, whether linecoverage.xml came with them or later", () => {
  for (const folder of [`${PROJECT}/modules/target/opflip-reports`, REPORTS]) {
    assert.ok(readdirSync(folder).includes("linecoverage.xml"));
    assert.equal(java("Sonar.java", folder), allAndDetected);
  }
});

test("stryker.json passes its schema, and each location holds the code that changes", () => {
  const report = json("stryker.json");
  assertValid(strykerSchema, report);
  const changed = mutants.filter((mutant) => mutant.change);
  assert.ok(changed.length > 0);
  for (const { id, source, change } of changed) {
    const file = report.files[source.path];
    const { location, replacement } = file.mutants.find((mutant) => mutant.id === id);
    const lines = file.source.split("\n").slice(location.start.line - 1, location.end.line);
    lines.push(lines.pop().slice(0, location.end.column - 1));
    assert.equal(lines.join("\n").slice(location.start.column - 1), change.original);
    assert.equal(replacement, change.is_java ? change.replacement : undefined);
  }
});

test("Stryker's viewer gives the same score, and draws the survivors in each file", async (t) => {
  const browser = await launch();
  t.after(() => browser.close());
  const page = await browser.newPage();
  const errors = [];
  page.on("pageerror", (error) => errors.push(error));
  await page.setContent("<mutation-test-report-app></mutation-test-report-app>");
  const viewer = "../../node_modules/mutation-testing-elements/dist/mutation-test-elements.js";
  await page.addScriptTag({ path: here(viewer) });
  const app = page.locator("mutation-test-report-app");
  await app.evaluate((app, report) => Object.assign(app, { report }).id, json("stryker.json"));
  const detected = score.killed + score.timed_out + score.memory_errors;
  const percent = (100 * detected) / (detected + score.survived + score.no_coverage);
  await page.getByText(percent.toFixed(2)).first().waitFor();

  const names = await app.evaluate(({ rootModel }) => {
    const files = (node, path) =>
      node.file ? [path] : node.childResults.flatMap((it) => files(it, `${path}/${it.name}`));
    return files(rootModel.systemUnderTestMetrics, "");
  });
  let drawn = 0;
  for (const name of names) {
    await page.evaluate((name) => location.assign(`about:blank#mutant${name}`), name);
    await page.locator("mte-breadcrumb", { hasText: name.split("/").pop() }).waitFor();
    await page.locator("mte-file tr.line").first().waitFor();
    drawn += await page.locator("mte-file .mutant-dot.Survived").count();
  }
  assert.equal(drawn, score.survived);
  assert.deepEqual(errors, []);
});

test("the SARIF passes its schema, and holds just the undetected mutants", () => {
  const schema = createRequire(import.meta.url)(
    "@microsoft/jest-sarif/lib/schemas/sarif-2.1.0-rtm.5.json",
  );
  const log = json("opflip.sarif");
  // It names draft 4 of JSON Schema, and uses nothing that draft 7 reads otherwise.
  const { $schema, id, ...rules } = schema;
  assertValid(rules, log);
  // The only fingerprint that GitHub reads.
  const ids = log.runs[0].results.map((it) => it.partialFingerprints.primaryLocationLineHash);
  const undetected = withStatus("SURVIVED", "NO_COVERAGE").filter((it) => !it.duplicate_of);
  assert.deepEqual(ids.sort(), undetected.map((mutant) => mutant.id).sort());
});
