// What a run of `project` prints on GitHub Actions, and what it must not tell.

import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { test } from "node:test";

const { PROJECT, REPORTS } = process.env;

test("each undetected mutant has an annotation, and no other line is a workflow command", () => {
  const { score } = JSON.parse(readFileSync(`${REPORTS}/results.json`, "utf8"));
  const log = readFileSync(`${PROJECT}/run.log`, "utf8");
  const commands = log.split("\n").filter((line) => /^\s*::|##\[/.test(line));
  assert.equal(commands.length, score.survived + score.no_coverage);
  for (const command of commands) {
    assert.match(command, /^::warning file=[^,]*shop\/till\/Till\.java,line=\d+,(?!.*##\[)/);
  }
  assert.ok(commands.some((command) => command.includes(",line=8,col=43,endColumn=55,")));
});

test("a secret in the name of a test reaches no report", () => {
  const files = [REPORTS, `${PROJECT}/matrix`].flatMap((directory) =>
    readdirSync(directory, { recursive: true, withFileTypes: true })
      .filter((entry) => entry.isFile())
      .map((entry) => `${entry.parentPath}/${entry.name}`),
  );
  for (const file of [`${PROJECT}/run.log`, ...files]) {
    assert.ok(!readFileSync(file, "utf8").includes("open-sesame"), file);
  }
  assert.match(readFileSync(`${REPORTS}/linecoverage.xml`, "utf8"), /error\] \*\*\*\]/);
});
