// What copying chunks and storing identical files once save, in the app.
import { statSync } from "node:fs";
import { join } from "node:path";
import type { Method } from "../../../formats/hapi/archive.ts";
import { button, inApp, prepareExport, settle, timeDownload, timeDrop } from "../app-window.ts";
import { copiesOf } from "../content.ts";
import { requireSameFiles, writeCopies } from "../disk-data.ts";
import { column, printFigure } from "../figures.ts";
import { fewer, repeat, type Scenario } from "../scenario.ts";

const COPIES = 4;
const CASES: { name: string; from: Method; sharesIdentical?: boolean }[] = [
  { name: "Repack zlib as LZ77", from: "zlib" },
  { name: "Repack LZ77 as LZ77, copying chunks", from: "lz77" },
  { name: "The same, storing identical files once", from: "lz77", sharesIdentical: true },
];

export const repacking: Scenario = async (setting) => {
  const { files } = await setting.content();
  const copies = copiesOf(files, COPIES);
  for (const { name, from, sharesIdentical } of CASES) {
    const archive = await writeCopies(join(setting.folder, "copies.ufo"), files, COPIES, from);
    const runs = await repeat(fewer(setting.runs), () =>
      inApp(setting, async (page) => {
        await timeDrop(page, archive, copies.length);
        const dialog = await prepareExport(page, "lz77");
        if (sharesIdentical) await dialog.getByLabel("Store identical files once").check();
        await settle();
        const { ms, path } = await timeDownload(page, button(dialog, "Save"));
        await requireSameFiles(path, copies);
        return { ms, size: statSync(path).size };
      }),
    );
    printFigure(name, column(runs, "ms"), "ms");
    printFigure(`${name}: size`, column(runs, "size"), "MB");
  }
};
