import { rmSync, statSync } from "node:fs";
import { join } from "node:path";
import { plainFile } from "../../../formats/hapi/pack-files.ts";
import { button, inApp, prepareExport, settle, timeDownload, timeDrop } from "../app-window.ts";
import { timeCommand } from "../command.ts";
import { requireSameFiles, writeEntries, writeFolder } from "../disk-data.ts";
import { column, printFigure, ratios } from "../figures.ts";
import { chunksOf, forTheApp, timeDeflate } from "../native-zlib.ts";
import { fewer, repeat, type Scenario } from "../scenario.ts";

/** The sizes are the best that other tools reach on the usual content, and mean nothing for any other. */
const CASES = [
  { method: "lz77", name: "LZ77", target: 1.2, megabytes: 15.48, smallestMegabytes: 14.62 },
  { method: "zlib", name: "zlib", target: 0.75, megabytes: 11.85, smallestMegabytes: 11.15 },
] as const;
const USUAL_FILE_COUNT = 2579;

export const packing: Scenario = async (setting) => {
  const content = await setting.content();
  const { files } = content;
  const chunks = chunksOf(content);
  const folder = writeFolder(join(setting.folder, "content"), files);
  // The same work, without the browser's cost for each file that it opens.
  const stored = await writeEntries(join(setting.folder, "stored.ufo"), files.map(plainFile), "stored");
  const packed = join(setting.folder, "packed.ufo");
  const sizeTarget = (atMost: number) => (files.length === USUAL_FILE_COUNT ? { atMost } : undefined);

  async function byCommand(method: string, ...flags: string[]): Promise<number> {
    rmSync(packed, { force: true });
    const { ms } = timeCommand(["pack", folder, "--target", packed, "--method", method, ...flags]);
    await requireSameFiles(packed, files);
    return ms;
  }

  function byApp(source: string, method: "lz77" | "zlib"): Promise<number> {
    return inApp(setting, async (page) => {
      await timeDrop(page, source, files.length);
      const dialog = await prepareExport(page, method);
      await settle();
      const { ms, path } = await timeDownload(page, button(dialog, "Save"));
      await requireSameFiles(path, files);
      return ms;
    });
  }

  for (const { method, name, target, megabytes, smallestMegabytes } of CASES) {
    const runs = await repeat(setting.runs, async () => ({
      native: timeDeflate(chunks),
      command: await byCommand(method),
      app: await byApp(folder, method),
      repack: await byApp(stored, method),
    }));
    const [native, command, app, repack] = (["native", "command", "app", "repack"] as const).map((who) =>
      column(runs, who),
    );
    printFigure("Native deflate, level 6", native, "ms");
    printFigure(`Pack ${name}, command`, command, "ms");
    printFigure(`Pack ${name}, command: speed ÷ native`, ratios(native, command), "×", { atLeast: target });
    printFigure(`Pack ${name}, app`, app, "ms");
    printFigure(`Pack ${name}, app: speed ÷ native`, ratios(native, app), "×", forTheApp(target));
    printFigure(`Pack ${name}, app, from one archive`, repack, "ms");
    printFigure(
      `Pack ${name}, app, from one archive: speed ÷ native`,
      ratios(native, repack),
      "×",
      forTheApp(target),
    );
    printFigure(`Pack ${name}: size`, [statSync(packed).size], "MB", sizeTarget(megabytes));

    const slow = await repeat(fewer(setting.runs), async () => ({
      usual: await byCommand(method),
      smallest: await byCommand(method, "--smallest"),
    }));
    const slowness = ratios(column(slow, "smallest"), column(slow, "usual"));
    printFigure(`Pack ${name}, smallest: size`, [statSync(packed).size], "MB", sizeTarget(smallestMegabytes));
    printFigure(`Pack ${name}, smallest: time ÷ the usual`, slowness, "×", { atMost: 10 });
  }
};
