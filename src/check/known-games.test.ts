import { join } from "node:path";
import { expect, test } from "vitest";
import { checkFolder } from "../dev/testing/checking.ts";
import { readJson } from "../dev/testing/game-folders.ts";
import { FIXTURES } from "../dev/testing/samples.ts";
import { SEVERITIES, type Severity } from "./finding.ts";
import { recordOf } from "./report.ts";

const EXPECTED = readJson(join(FIXTURES, "installs.expected.json")) as Record<
  string,
  { severity: Severity; mentions: string } | null
>;

async function findingsUpTo(mildest: Severity, name: string) {
  const { findings } = await checkFolder(join(FIXTURES, "installs", name));
  return findings
    .filter(({ severity }) => SEVERITIES.indexOf(severity) <= SEVERITIES.indexOf(mildest))
    .map((finding) => JSON.stringify(recordOf(finding)).toLowerCase());
}

test.each(Object.entries(EXPECTED))("the install %s gives its expected result", async (name, expected) => {
  const found = await findingsUpTo(expected?.severity ?? "warning", name);
  expect(found).toEqual(
    expected ? expect.arrayContaining([expect.stringContaining(expected.mentions.toLowerCase())]) : [],
  );
});
