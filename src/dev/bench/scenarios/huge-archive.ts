import assert from "node:assert/strict";
import { readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { formatSize } from "../../../wording/format.ts";
import { noise } from "../../testing/packable-bytes.ts";
import { button, inApp, previewOf, rowNamed, timeDownload, timeDrop } from "../app-window.ts";
import { copiesOf } from "../content.ts";
import { packedOnce, writeEntries } from "../disk-data.ts";
import { printFigure } from "../figures.ts";
import { repeat, type Scenario } from "../scenario.ts";
import { timeInPage } from "../stopwatch.ts";

const ARCHIVE_BYTES = 3 * 2 ** 30;
/** A large map. */
const FILE_BYTES = 8 * 2 ** 20;
const LAST = "last.bin";

export const hugeArchive: Scenario = async (setting) => {
  const wanted = noise(FILE_BYTES, 1);
  const [filler, last] = await packedOnce(
    [
      { path: "filler.bin", bytes: noise(FILE_BYTES, 0) },
      { path: LAST, bytes: wanted },
    ],
    "lz77",
  );
  const fillers = copiesOf([filler], Math.ceil(ARCHIVE_BYTES / (last.offset - filler.offset)));
  const files = [...fillers.map((file) => ({ ...file, path: `maps/${file.path}` })), last];
  const archive = await writeEntries(join(setting.folder, "huge.ufo"), files, "lz77");

  const times = await repeat(setting.runs, () =>
    inApp(setting, async (page) => {
      const opening = await timeDrop(page, archive, files.length);
      const selecting = await timeInPage(page, "click", [previewOf(LAST)], () =>
        rowNamed(page, LAST).click(),
      );
      const { ms, path } = await timeDownload(page, button(page, "Download"));
      assert(readFileSync(path).equals(wanted), "the download has wrong bytes");
      return opening + selecting + ms;
    }),
  );
  const name = `Open an archive of ${formatSize(statSync(archive).size)}, and download its last ${formatSize(FILE_BYTES)}`;
  printFigure(name, times, "ms", { atMost: 1000 });
};
