// npm run bench -- [SECTION...] [--content FOLDER] [--runs N] [--port N] [--record]. See docs/performance.md.
import { mkdtempSync, rmSync } from "node:fs";
import { availableParallelism, cpus, tmpdir, totalmem, type } from "node:os";
import { join } from "node:path";
import { parseArgs } from "node:util";
import { HpiError } from "../../bytes/error.ts";
import { formatSize, listOf } from "../../wording/format.ts";
import { SAMPLES } from "../testing/samples.ts";
import { browserVersion } from "./app-window.ts";
import { serveApp } from "./command.ts";
import { loadContent, type Content } from "./content.ts";
import { takeFigures, type Figure } from "./figures.ts";
import { recordRun } from "./record.ts";
import type { Scenario } from "./scenario.ts";
import { browsing } from "./scenarios/browsing.ts";
import { changing } from "./scenarios/changing.ts";
import { checking } from "./scenarios/checking.ts";
import { commandGrowth } from "./scenarios/command-growth.ts";
import { dropping } from "./scenarios/dropping.ts";
import { exporting } from "./scenarios/exporting.ts";
import { firstLoad } from "./scenarios/first-load.ts";
import { hugeArchive } from "./scenarios/huge-archive.ts";
import { hugeFrames } from "./scenarios/huge-frames.ts";
import { inflating } from "./scenarios/inflating.ts";
import { packing } from "./scenarios/packing.ts";
import { panning } from "./scenarios/panning.ts";
import { previewing } from "./scenarios/previewing.ts";
import { refusals } from "./scenarios/refusals.ts";
import { repacking } from "./scenarios/repacking.ts";
import { scripting } from "./scenarios/scripting.ts";
import { serving } from "./scenarios/serving.ts";
import { tabling } from "./scenarios/tabling.ts";
import { unzipping } from "./scenarios/unzipping.ts";
import { verifying } from "./scenarios/verifying.ts";

const SECTIONS: Record<string, Scenario> = {
  verify: verifying,
  pack: packing,
  repack: repacking,
  inflate: inflating,
  growth: commandGrowth,
  load: firstLoad,
  drop: dropping,
  zip: unzipping,
  serve: serving,
  browse: browsing,
  change: changing,
  huge: hugeArchive,
  export: exporting,
  preview: previewing,
  frames: hugeFrames,
  map: panning,
  check: checking,
  table: tabling,
  scripts: scripting,
  limits: refusals,
};

/** Gives whether every section ran to its end. */
async function main(): Promise<boolean> {
  const { values, positionals } = parseArgs({
    allowPositionals: true,
    options: {
      content: { type: "string", default: join(SAMPLES, "ta") },
      runs: { type: "string", default: "5" },
      port: { type: "string", default: "0" },
      record: { type: "boolean", default: false },
    },
  });
  const runs = Number(values.runs);
  if (!Number.isInteger(runs) || runs < 1) throw new HpiError("bad-option", "--runs must be 1 or more");
  const unknown = positionals.find((name) => !Object.hasOwn(SECTIONS, name));
  if (unknown !== undefined) {
    const known = Object.keys(SECTIONS).join(", ");
    throw new HpiError("bad-option", `there is no section "${unknown}"; choose from ${known}`);
  }
  if (values.record && positionals.length > 0)
    throw new HpiError("bad-option", "--record takes no sections: the page's figures come from one run");

  const hardware = `${cpus()[0].model}, ${availableParallelism()} cores, ${formatSize(totalmem())} of memory`;
  const machine = `${hardware}; ${type()}, Node ${process.versions.node}, headless Chromium ${await browserVersion()}.`;
  console.log(`${machine}\nEach figure is a median, with the lowest and the highest run.`);

  const address = await serveApp(values.port);
  const scratch = mkdtempSync(join(tmpdir(), "hpi-bench-"));
  process.on("exit", () => remove(scratch));
  for (const signal of ["SIGINT", "SIGTERM", "SIGHUP"]) process.on(signal, () => process.exit(1));

  let loaded: Promise<Content> | undefined;
  const content = (): Promise<Content> => (loaded ??= loadContent(values.content));
  const failed: string[] = [];
  const sections = new Map<string, Figure[]>();
  for (const name of positionals.length > 0 ? positionals : Object.keys(SECTIONS)) {
    console.log(`\n${name}`);
    const [folder, start] = [mkdtempSync(join(scratch, name)), performance.now()];
    await SECTIONS[name]({ folder, runs, address, content }).catch((error: unknown) => {
      failed.push(name);
      logError(error);
    });
    remove(folder);
    console.log(`  (${Math.round((performance.now() - start) / 1000)} s)`);
    sections.set(name, takeFigures());
  }
  if (values.record && failed.length === 0) await recordRun(machine, sections);
  const missed = [...sections.values()].flat().flatMap(({ name, isMissed }) => (isMissed ? name : []));
  if (missed.length > 0) console.log(["\nMissed:", ...missed].join("\n  "));
  if (failed.length > 0) console.log(`\nDid not run to the end: ${listOf(failed, Infinity)}.`);
  else if (missed.length === 0) console.log("\nEvery target was met.");
  return failed.length === 0;
}

function remove(folder: string): void {
  rmSync(folder, { recursive: true, force: true, maxRetries: 5 });
}

function logError(error: unknown): void {
  console.error(error instanceof HpiError ? error.message : error);
}

// The server would keep this process alive.
process.exit((await main().catch(logError)) ? 0 : 1);
