// Why the app brings its own inflate, although every browser has one.
import assert from "node:assert/strict";
import { join } from "node:path";
import { build } from "vite";
import { crc32 } from "../../../formats/hapi/kernel/checksums.ts";
import { inWindow, settle } from "../app-window.ts";
import { column, printFigure, ratios } from "../figures.ts";
import { chunksOf, deflateAll } from "../native-zlib.ts";
import { repeat, type Scenario } from "../scenario.ts";

declare const inflateRace: typeof import("./inflate-race.ts");

export const inflating: Scenario = async (setting) => {
  const chunks = chunksOf(await setting.content());
  const expected = chunks.reduce((crc, chunk) => crc32(chunk, crc), 0);
  const entry = join(import.meta.dirname, "inflate-race.ts");
  await build({
    configFile: false,
    publicDir: false,
    logLevel: "error",
    build: {
      outDir: setting.folder,
      lib: { entry, name: "inflateRace", formats: ["iife"], fileName: () => "race.js" },
    },
  });

  const runs = await inWindow(setting, async (page) => {
    await page.addScriptTag({ path: join(setting.folder, "race.js") });
    const deflated = deflateAll(chunks).map((chunk) => chunk.toString("base64"));
    await page.evaluate((base64) => inflateRace.load(base64), deflated);
    await settle();
    async function lapOf(racer: "kernel" | "stream"): Promise<number> {
      const { ms, crc } = await page.evaluate((name) => inflateRace.race(name), racer);
      assert.equal(crc, expected, `the ${racer} gave wrong bytes`);
      return ms;
    }
    return repeat(setting.runs, async () => ({
      stream: await lapOf("stream"),
      kernel: await lapOf("kernel"),
    }));
  });

  const [stream, kernel] = [column(runs, "stream"), column(runs, "kernel")];
  printFigure("Inflate one copy in Chromium, DecompressionStream", stream, "ms");
  printFigure("Inflate one copy in Chromium, kernel", kernel, "ms");
  printFigure("Inflate: the kernel's speed ÷ the stream's", ratios(stream, kernel), "×", { atLeast: 1 });
};
