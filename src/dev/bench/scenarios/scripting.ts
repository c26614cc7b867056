import assert from "node:assert/strict";
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { extensionOf } from "../../../bytes/paths.ts";
import { equalBytes } from "../../../bytes/source.ts";
import { countOf } from "../../../wording/format.ts";
import { timeCommand } from "../command.ts";
import { column, printFigure } from "../figures.ts";
import { repeat, type Scenario } from "../scenario.ts";

export const scripting: Scenario = async ({ folder, runs, content }) => {
  const scripts = (await content()).files.filter(({ path }) => extensionOf(path) === "cob");
  assert(scripts.length > 0, "the content holds no COB");
  const [compiled, sources, again] = ["compiled", "sources", "again"].map((name) => join(folder, name));
  mkdirSync(compiled);
  for (const [index, { bytes }] of scripts.entries()) writeFileSync(join(compiled, `${index}.cob`), bytes);

  const times = await repeat(runs, () => {
    const decompile = timeCommand(["decompile", compiled, "-t", sources, "-f"]).ms;
    const compile = timeCommand(["compile", sources, "-t", again, "-f"]).ms;
    return Promise.resolve({ decompile, compile, both: decompile + compile });
  });
  assert(scripts.every(({ bytes }, index) => equalBytes(readFileSync(join(again, `${index}.cob`)), bytes)));
  const count = countOf(scripts.length, "script");
  printFigure(`decompile ${count}`, column(times, "decompile"), "ms");
  printFigure(`compile ${count}`, column(times, "compile"), "ms");
  printFigure("Both", column(times, "both"), "ms", { atMost: 2000 });
};
