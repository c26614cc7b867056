import { join } from "node:path";
import { foldCase } from "../src/bytes/letter-case.ts";
import { archiveContents } from "../src/dev/testing/archive-contents.ts";
import { workspaceOf } from "../src/dev/testing/game-folders.ts";
import { hasSamples, readEntryTable, SAMPLES, sha256 } from "../src/dev/testing/samples.ts";
import { expect, test } from "./app.ts";

test.skip(!hasSamples, "The real samples are not here.");

test("real archives: find a file, download it, export everything, and drop the export", async ({ app }) => {
  const folder = join(SAMPLES, "ta");
  const rows = readEntryTable(join(SAMPLES, "entries.tsv"));
  const hashes = new Map(rows.map(({ archive, path, hash }) => [foldCase(`${archive}/${path}`), hash]));
  const winners = (await workspaceOf(folder)).game.files.sorted.map(({ key, copies }) => {
    return [key, hashes.get(foldCase(`ta/${copies[0].source.name}/${key}`))] as const;
  });
  const wanted = new Map(winners);

  await app.open(folder);
  await app.select("units\\armcom.fbi");
  const unit = await app.download(app.button("Download"));
  expect(unit.name).toBe("ARMCOM.FBI");
  expect(sha256(unit.bytes)).toBe(wanted.get("units/armcom.fbi"));

  await app.page.getByRole("treeitem").first().press("Escape");
  const everything = await app.export();
  const files = await archiveContents(everything.bytes, everything.name);
  expect(new Map(files.map(({ path, bytes }) => [foldCase(path), sha256(bytes)]))).toEqual(wanted);

  await app.start();
  await app.open(everything.path);
  await expect(app.page.getByRole("contentinfo")).toContainText(`${wanted.size.toLocaleString("en")} files`);
  await app.select("units/ARMCOM.FBI");
  await expect(app.soleArchive).toContainText("ta.ufo");
  expect((await app.download(app.button("Download"))).bytes).toEqual(unit.bytes);
});
