// What `--json` prints fits its schema, and accepted mutants stand apart in the reports.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { cpSync, readFileSync } from "node:fs";
import { test } from "node:test";
import Ajv from "ajv";
import { open, texts } from "./browser.js";

const { OPFLIP, PROJECT, REPORTS } = process.env;
const run = (program, line, input) =>
  execFileSync(program, line, { cwd: PROJECT, encoding: "utf8", stdio: "pipe", input });
const printed = (...line) => JSON.parse(run(OPFLIP, [...line, "--json"]));
const { mutants: undetected } = printed("show", "--report-dir", REPORTS);

test("each command's JSON fits the schema, and the schema names every field", () => {
  const schema = JSON.parse(readFileSync(new URL("../../docs/json.schema.json", import.meta.url)));
  schema.definitions.mutant.additionalProperties = false;
  const ajv = new Ajv({ strict: false });
  const list = ["list", "classes", "--sources", "src/main/java"];
  const commands = [list, [...list, "--filtered"], ["show", "--report-dir", REPORTS]];
  for (const document of commands.map((line) => printed(...line))) {
    assert.ok(document.mutants.length > 0);
    assert.ok(ajv.validate(schema, document), ajv.errorsText());
  }
  assert.ok(!ajv.validate(schema, { schema_version: 1, mutants: [{}] }));
});

test("a survivor has a diff that git takes, and a test to extend", () => {
  const survivors = undetected.filter(({ status, diff }) => status === "SURVIVED" && diff);
  assert.ok(survivors.length > 0);
  for (const { diff, tests, best_test: best } of survivors) {
    run("git", ["apply", "--check", "--unidiff-zero", "--ignore-whitespace"], diff);
    assert.ok(tests.some(({ name }) => name === best.name));
  }
});

test("the page and SARIF tell an accepted mutant from the new ones", async (t) => {
  const directory = `${PROJECT}/accepted`;
  cpSync(REPORTS, directory, { recursive: true });
  const { id } = undetected[0];
  const places = ["--report-dir", directory, "--accepted", `${directory}/accepted.txt`];
  run(OPFLIP, ["accept", id, "--reason", "<b>known</b>", ...places]);

  const page = await open(t, "view=mutants&gap=accepted", { directory });
  assert.deepEqual(await texts(page, ".card .id"), [id]);
  assert.match((await texts(page, ".card")).join(), /, accepted.*It is accepted: <b>known<\/b>/is);
  await page.getByLabel("new or accepted").selectOption("new");
  await page.waitForURL(/gap=new/);
  const others = await texts(page, ".card .id");
  assert.ok(others.length > 0 && !others.includes(id));

  const { results } = JSON.parse(readFileSync(`${directory}/opflip.sarif`)).runs[0];
  const suppressed = results.filter(({ suppressions }) => suppressions);
  assert.deepEqual(
    suppressed.map(({ partialFingerprints }) => partialFingerprints.primaryLocationLineHash),
    [id],
  );
});
