// npm run bench -- [SECTION...] [--content FOLDER] [--runs N] [--port N]. See docs/performance.md.
import { mkdtempSync, rmSync } from "node:fs";
import { availableParallelism, cpus, tmpdir, totalmem } from "node:os";
import { join } from "node:path";
import { parseArgs } from "node:util";
import { HpiError } from "../bytes/error.ts";
import { formatSize, listOf } from "../bytes/wording.ts";
import { SAMPLES } from "../testing/samples.ts";
import { serveApp } from "./command.ts";
import { loadContent, type Content } from "./content.ts";
import { missedTargets } from "./figures.ts";
import type { Scenario } from "./scenario.ts";
import { browsing } from "./scenarios/browsing.ts";
import { commandGrowth } from "./scenarios/command-growth.ts";
import { dropping } from "./scenarios/dropping.ts";
import { exporting } from "./scenarios/exporting.ts";
import { firstLoad } from "./scenarios/first-load.ts";
import { hugeArchive } from "./scenarios/huge-archive.ts";
import { inflating } from "./scenarios/inflating.ts";
import { packing } from "./scenarios/packing.ts";
import { refusals } from "./scenarios/refusals.ts";
import { verifying } from "./scenarios/verifying.ts";

const SECTIONS: Record<string, Scenario> = {
  verify: verifying,
  pack: packing,
  inflate: inflating,
  growth: commandGrowth,
  load: firstLoad,
  drop: dropping,
  browse: browsing,
  huge: hugeArchive,
  export: exporting,
  limits: refusals,
};

async function main(): Promise<void> {
  const { values, positionals } = parseArgs({
    allowPositionals: true,
    options: {
      content: { type: "string", default: join(SAMPLES, "ta") },
      runs: { type: "string", default: "5" },
      port: { type: "string", default: "0" },
    },
  });
  const runs = Number(values.runs);
  if (!Number.isInteger(runs) || runs < 1) throw new HpiError("bad-option", "--runs must be 1 or more");
  const unknown = positionals.find((name) => !Object.hasOwn(SECTIONS, name));
  if (unknown !== undefined) {
    const known = Object.keys(SECTIONS).join(", ");
    throw new HpiError("bad-option", `there is no section "${unknown}"; choose from ${known}`);
  }

  const machine = `${cpus()[0].model}, ${availableParallelism()} cores, ${formatSize(totalmem())}`;
  console.log(`${machine}, ${process.platform}, Node ${process.version}`);
  console.log("Each figure is a median, with the lowest and the highest run.");

  const address = await serveApp(values.port);
  const scratch = mkdtempSync(join(tmpdir(), "hpi-bench-"));
  process.on("exit", () => rmSync(scratch, { recursive: true, force: true, maxRetries: 5 }));
  process.on("SIGINT", () => process.exit(130));

  let content: Promise<Content> | undefined;
  for (const name of positionals.length > 0 ? positionals : Object.keys(SECTIONS)) {
    console.log(`\n${name}`);
    const folder = mkdtempSync(join(scratch, name));
    await SECTIONS[name]({ folder, runs, address, content: () => (content ??= loadContent(values.content)) });
    rmSync(folder, { recursive: true });
  }
  const missed = missedTargets();
  console.log(missed.length > 0 ? `\nMissed: ${listOf(missed, Infinity)}.` : "\nEvery target was met.");
}

await main().catch((error: unknown) => {
  console.error(error instanceof HpiError ? error.message : error);
  process.exit(1);
});
// The server would keep this process alive.
process.exit(0);
