import assert from "node:assert/strict";
import { join } from "node:path";
import { countOf } from "../../../wording/format.ts";
import { button, inApp, settle, showView, timeDrop } from "../app-window.ts";
import { timeCommand } from "../command.ts";
import { writeCopies } from "../disk-data.ts";
import { column, printFigure, ratios } from "../figures.ts";
import { chunksOf, deflateAll, timeInflate } from "../native-zlib.ts";
import { repeat, type Scenario, type Setting } from "../scenario.ts";
import { timeInPage } from "../stopwatch.ts";

const COPIES = 10;
const CASES = [
  { method: "lz77", name: "LZ77", target: 2.2, inApp: 1.44 },
  { method: "zlib", name: "zlib", target: 1, inApp: 0.8 },
] as const;

export const verifying: Scenario = async (setting) => {
  const content = await setting.content();
  const deflated = deflateAll(chunksOf(content));
  const files = COPIES * content.files.length;

  for (const { method, name, target, inApp: appTarget } of CASES) {
    const archive = await writeCopies(join(setting.folder, `${method}.ufo`), content.files, COPIES, method);
    const runs = await repeat(setting.runs, async () => ({
      native: timeInflate(deflated, COPIES),
      command: byCommand(archive, files),
      app: await byApp(setting, archive, files),
    }));
    const [native, command, app] = (["native", "command", "app"] as const).map((who) => column(runs, who));
    printFigure("Native inflate, ten copies", native, "ms");
    printFigure(`Verify ${name}, command`, command, "ms");
    printFigure(`Verify ${name}, command: speed ÷ native`, ratios(native, command), "×", { atLeast: target });
    printFigure(`Verify ${name}, app`, app, "ms");
    printFigure(`Verify ${name}, app: speed ÷ native`, ratios(native, app), "×", { atLeast: appTarget });
  }
};

function byCommand(archive: string, files: number): number {
  const { ms, printed } = timeCommand(["verify", archive]);
  assert.equal(printed.trim(), `${countOf(files, "file")}, none damaged`);
  return ms;
}

function byApp(setting: Setting, archive: string, files: number): Promise<number> {
  return inApp(setting, async (page) => {
    await timeDrop(page, archive, files);
    await showView(page, "Archives");
    await settle();
    const verdict = { selector: ".notices", text: `Verified ${countOf(files, "file")}: none is damaged` };
    return timeInPage(page, "click", [verdict], () => button(page, "Verify all").click());
  });
}
