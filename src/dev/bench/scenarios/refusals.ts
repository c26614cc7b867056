// How soon input past each limit of docs/limits.md is turned down, with a message that names the limit.
import { zipSync } from "fflate";
import assert from "node:assert/strict";
import { truncateSync } from "node:fs";
import { join } from "node:path";
import type { Page } from "playwright";
import { MAX_NESTING } from "../../../engine/workspace.ts";
import { LIMITS } from "../../../formats/hapi/limits.ts";
import { drop } from "../../testing/browser.ts";
import { headerV1, nestedV1, oneFileV1, packContents } from "../../testing/made-archives.ts";
import { button, inApp, rowNamed, timeDrop } from "../app-window.ts";
import { timeCommand } from "../command.ts";
import { writeFolder } from "../disk-data.ts";
import { printFigure } from "../figures.ts";
import { repeat, type Scenario } from "../scenario.ts";
import { timeInPage } from "../stopwatch.ts";

const SOON = { atMost: 1000 };

export const refusals: Scenario = async (setting) => {
  const { folder, runs } = setting;
  /** What lies past `bytes` is a hole, which takes no room on the disk. */
  function write(path: string, bytes: Uint8Array, size = bytes.length): string {
    truncateSync(join(writeFolder(folder, [{ path, bytes }]), path), size);
    return join(folder, path);
  }
  async function byCommand(name: string, words: string[], message: RegExp): Promise<void> {
    const times = await repeat(runs, () => {
      const { ms, printed } = timeCommand(words, 1);
      assert.match(printed, message);
      return ms;
    });
    printFigure(`${name}, command`, times, "ms", SOON);
  }

  const archives: [string, Uint8Array, RegExp, number?][] = [
    ["Directory bytes", headerV1(2 ** 30), /the directory .* over the limit/, 2 ** 31],
    ["Entries", nestedV1(0, LIMITS.entries + 1, 1), /number of entries is over the limit/],
    ["Depth", nestedV1(LIMITS.depth + 1, 1, 1), /depth of folders is over the limit/],
    ["Name length", nestedV1(0, 1, LIMITS.nameLength + 1), /length of a name is over the limit/],
    ["All paths together", nestedV1(1, LIMITS.entries - 1, 70), /all paths together .* over the limit/],
    ["Unpacked size", oneFileV1(2 ** 32 - 1, 1), /packed bytes could hold/, 2 ** 20],
  ];
  for (const [name, bytes, message, size] of archives)
    await byCommand(name, ["verify", write("bad.ufo", bytes, size)], message);

  write("large/large.bin", new Uint8Array(), 2 ** 32);
  const packing = ["pack", join(folder, "large"), "--target", join(folder, "large.ufo")];
  await byCommand("Archive size", packing, /the archive .* over the limit/);

  const bomb = write("bomb.zip", zipThatClaims(2 ** 31));
  const unzipping = (page: Page): Promise<number> =>
    timeInPage(page, "drop", [notice("grow when unpacked is over the limit")], () => drop(page, bomb));
  printFigure("Zip expansion, app", await repeat(runs, () => inApp(setting, unzipping)), "ms", SOON);

  let doll = await packContents({ "core.txt": "core" });
  for (let level = MAX_NESTING; level >= 0; level--) doll = await packContents({ [`${level}.ufo`]: doll });
  const dolls = write("dolls.ufo", doll);
  printFigure(
    "Nested archives, app",
    await repeat(runs, () => inApp(setting, (page) => timeNesting(page, dolls))),
    "ms",
    SOON,
  );
};

function notice(text: string): { selector: string; text: string } {
  return { selector: ".notices", text };
}

function zipThatClaims(size: number): Uint8Array {
  const zip = Buffer.from(zipSync({ "zeros.bin": new Uint8Array(100_000) }));
  // The unpacked size, in the central directory's one record.
  zip.writeUInt32LE(size, zip.lastIndexOf("PK\x01\x02") + 24);
  return zip;
}

async function timeNesting(page: Page, archive: string): Promise<number> {
  async function lookInside(level: number): Promise<void> {
    await page.getByRole("heading", { name: `${level}.ufo`, exact: true }).waitFor();
    await button(page, "Look inside").click();
  }
  await timeDrop(page, archive, 1);
  for (let level = 0; ; level++) {
    await rowNamed(page, `${level}.ufo`).click();
    if (level === MAX_NESTING)
      return timeInPage(page, "click", [notice("inside archives is over the limit")], () =>
        lookInside(level),
      );
    await lookInside(level);
  }
}
