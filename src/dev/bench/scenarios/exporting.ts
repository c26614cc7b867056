import assert from "node:assert/strict";
import { join } from "node:path";
import { setTimeout } from "node:timers/promises";
import type { Page } from "playwright";
import type { FileInMemory } from "../../../formats/hapi/pack-files.ts";
import { formatSize } from "../../../wording/format.ts";
import { button, inApp, prepareExport, timeDownload, timeDrop } from "../app-window.ts";
import { weighPage } from "../browser-memory.ts";
import { copiesForGigabyte, copiesOf } from "../content.ts";
import { requireSameFiles, writeCopies } from "../disk-data.ts";
import { column, LINEAR_GROWTH, printFigure, ratios } from "../figures.ts";
import { repeat, type Scenario, type Setting } from "../scenario.ts";
import { timeInPage, watchPage } from "../stopwatch.ts";

const FORMATS = { lz77: "Export", zip: "Zip" } as const;
const MEMORY = { atMost: 300 };

/** A zlib archive, so that no chunk of it can be copied into either format. */
interface Input {
  archive: string;
  files: FileInMemory[];
  size: string;
}

export const exporting: Scenario = async (setting) => {
  const content = await setting.content();
  const inputs: Input[] = [];
  for (const copies of copiesForGigabyte(content)) {
    const archive = await writeCopies(join(setting.folder, `${copies}.ufo`), content.files, copies, "zlib");
    inputs.push({
      archive,
      files: copiesOf(content.files, copies),
      size: formatSize(copies * content.bytes),
    });
  }

  for (const format of ["lz77", "zip"] as const) {
    const small = await measure(setting, inputs[0], format, false);
    const large = await measure(setting, inputs[1], format, false);
    printFigure(`${FORMATS[format]}: time at 10× ÷ time at 1×`, ratios(large, small), "×", LINEAR_GROWTH);
    await measure(setting, inputs[1], format, true);
    const times = await inApp(setting, (page) => timeCancelling(page, inputs[1], format, setting.runs));
    printFigure(`${FORMATS[format]} ${inputs[1].size}: cancel`, times, "ms", { atMost: 200 });
  }
};

async function measure(
  setting: Setting,
  { archive, files, size }: Input,
  format: keyof typeof FORMATS,
  isPrivate: boolean,
): Promise<number[]> {
  async function run(page: Page) {
    await timeDrop(page, archive, files.length);
    const save = button(await prepareExport(page, format), "Save");
    const { result: watched, ...peaks } = await weighPage(page, () =>
      watchPage(page, () => timeDownload(page, save)),
    );
    assert(watched.progressSteps > 2, "the export showed no progress");
    await requireSameFiles(watched.result.path, files);
    return { ms: watched.result.ms, ...peaks };
  }
  const runs = await repeat(Math.ceil(setting.runs / 3), () => inApp(setting, run, isPrivate));

  const name = `${FORMATS[format]} ${size}${isPrivate ? ", private window" : ""}`;
  const times = column(runs, "ms");
  const rises = runs.flatMap(({ browserBytes }) => browserBytes ?? []);
  printFigure(name, times, "ms");
  printFigure(`${name}: peak heap and buffers`, column(runs, "heapBytes"), "MB", MEMORY);
  if (rises.length > 0)
    printFigure(`${name}: whole browser's rise`, rises, "MB", isPrivate ? undefined : MEMORY);
  return times;
}

/** The dialog offers Save again only once the worker has stopped. Each run cancels at a later moment. */
async function timeCancelling(
  page: Page,
  { archive, files }: Input,
  format: keyof typeof FORMATS,
  runs: number,
): Promise<number[]> {
  await timeDrop(page, archive, files.length);
  const dialog = await prepareExport(page, format);
  page.on("download", () => assert.fail("a cancelled export was saved"));
  let delay = 0;
  return repeat(runs, async () => {
    await button(dialog, "Save").click();
    await setTimeout(delay);
    delay += 2000 / runs;
    const offered = { selector: "dialog button:enabled", text: "Save" };
    return timeInPage(page, "click", [offered], () => button(dialog, "Cancel").click());
  });
}
