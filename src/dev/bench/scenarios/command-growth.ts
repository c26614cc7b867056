import assert from "node:assert/strict";
import { rmSync } from "node:fs";
import { join } from "node:path";
import { countOf, formatSize } from "../../../wording/format.ts";
import { weighCommand } from "../command.ts";
import { copiesForGigabyte, copiesOf } from "../content.ts";
import { requireSameFiles, writeCopies } from "../disk-data.ts";
import { LINEAR_GROWTH, printFigure, ratios } from "../figures.ts";
import { fewer, repeat, type Scenario } from "../scenario.ts";

export const commandGrowth: Scenario = async ({ folder, runs, content: loadContent }) => {
  const content = await loadContent();
  const [archive, extracted, packed] = ["copies.ufo", "extracted", "packed.ufo"].map((name) =>
    join(folder, name),
  );

  async function measure(copies: number) {
    const files = copiesOf(content.files, copies);
    await writeCopies(archive, content.files, copies, "lz77");
    const results = await repeat(fewer(runs), async () => {
      for (const path of [extracted, packed]) rmSync(path, { recursive: true, force: true });
      const verify = weighCommand(["verify", archive]);
      assert(verify.printed.startsWith(`${countOf(files.length, "file")}, none damaged`), verify.printed);
      const extract = weighCommand(["extract", archive, "--target", extracted]);
      const pack = weighCommand(["pack", extracted, "--target", packed]);
      // What was packed is what was extracted, so this checks both.
      await requireSameFiles(packed, files);
      return { verify, extract, pack };
    });
    return { results, label: `${formatSize(copies * content.bytes)} in ${countOf(files.length, "file")}` };
  }

  const [tenth, whole] = copiesForGigabyte(content);
  const sizes = [await measure(tenth), await measure(whole)];
  for (const name of ["verify", "extract", "pack"] as const) {
    const [small, large] = sizes.map(({ results, label }) => {
      const times = results.map((result) => result[name].ms);
      const peaks = results.map((result) => result[name].peakBytes);
      printFigure(`${name} ${label}`, times, "ms");
      printFigure(`${name} ${label}: peak memory`, peaks, "MB", { atMost: 300 });
      return times;
    });
    printFigure(`${name}: time at 10× ÷ time at 1×`, ratios(large, small), "×", LINEAR_GROWTH);
  }
};
