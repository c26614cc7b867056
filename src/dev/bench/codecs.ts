// Verifying and packing real files, against Node's own zlib on one thread, over the same 64 KiB chunks.
import assert from "node:assert/strict";
import { rmSync, statSync } from "node:fs";
import { join } from "node:path";
import { deflateSync, inflateSync } from "node:zlib";
import type { Page } from "playwright";
import { CHUNK_SIZE } from "../../formats/hapi/archive.ts";
import { countOf } from "../../wording/format.ts";
import { button, inApp, settle, showView, timeDownload, timeDrop } from "./app-window.ts";
import { timeCommand, withServer } from "./command.ts";
import { loadContent } from "./content.ts";
import { requireSameFiles, writeCopies, writeFolder } from "./disk-data.ts";
import type { Section } from "./figures.ts";
import { timeInPage } from "./stopwatch.ts";

const METHODS = [
  ["lz77", "LZ77"],
  ["zlib", "zlib"],
] as const;
/** Verifying one copy would mostly measure the start of a process. */
const VERIFIED_COPIES = 10;

function timed(run: () => unknown): number {
  const start = performance.now();
  run();
  return performance.now() - start;
}

export function codecs(contentFolder: string): Section {
  return async (folder) => {
    const files = await loadContent(contentFolder);
    const loose = writeFolder(join(folder, "content"), files);
    for (const [method] of METHODS)
      await writeCopies(join(folder, `${method}.ufo`), files, VERIFIED_COPIES, method);
    const verified = VERIFIED_COPIES * files.length;
    const chunks = files.flatMap(({ bytes }) =>
      Array.from({ length: Math.ceil(bytes.length / CHUNK_SIZE) }, (_, chunk) =>
        bytes.subarray(chunk * CHUNK_SIZE, (chunk + 1) * CHUNK_SIZE),
      ),
    );
    const deflateAll = (): Buffer[] => chunks.map((chunk) => deflateSync(chunk, { level: 6 }));
    const deflated = Array<Buffer[]>(VERIFIED_COPIES).fill(deflateAll()).flat();

    return (build, figures) =>
      withServer(build, [], async (address) => {
        for (const [method, name] of METHODS) {
          const [archive, packed] = [join(folder, `${method}.ufo`), join(folder, "packed.ufo")];
          const inflating = timed(() => deflated.forEach((chunk) => inflateSync(chunk)));
          const verify = timeCommand(build, ["verify", archive]);
          assert.equal(verify.printed.trim(), `${countOf(verified, "file")}, none damaged`);
          const verifyInApp = await inApp(address, (page) => timeVerify(page, archive, verified));
          figures.add(`Verify ${name}, command: speed`, inflating / verify.ms, "×");
          figures.add(`Verify ${name}, app: speed`, inflating / verifyInApp, "×");
          figures.add(`Verify ${name}, command: peak memory`, verify.megabytes, "MB");

          rmSync(packed, { force: true });
          const deflating = timed(deflateAll);
          const pack = timeCommand(build, ["pack", loose, "--target", packed, "--method", method]);
          await requireSameFiles(packed, files);
          const packInApp = await inApp(address, async (page) => {
            await timeDrop(page, loose, files.length);
            const { ms, path } = await timeExport(page, method);
            await requireSameFiles(path, files);
            return ms;
          });
          figures.add(`Pack ${name}, command: speed`, deflating / pack.ms, "×");
          figures.add(`Pack ${name}, app: speed`, deflating / packInApp, "×");
          figures.add(`Pack ${name}: size`, statSync(packed).size / 1e6, "MB");
        }
      });
  };
}

async function timeVerify(page: Page, archive: string, files: number): Promise<number> {
  await timeDrop(page, archive, files);
  await showView(page, "Archives");
  await settle();
  const verdict = { selector: ".notices", text: `Verified ${countOf(files, "file")}: none is damaged` };
  return timeInPage(page, "click", [verdict], () => button(page, "Verify all").click());
}

async function timeExport(page: Page, method: string): ReturnType<typeof timeDownload> {
  await button(page, "Export").click();
  const dialog = page.getByRole("dialog");
  await dialog.getByText("Advanced").click();
  await dialog.getByLabel("Method").selectOption(method);
  await button(dialog, "Save").click({ trial: true });
  const extras = dialog.getByLabel("Include loose programs");
  if (await extras.isVisible()) await extras.check();
  await settle();
  return timeDownload(page, button(dialog, "Save"));
}
