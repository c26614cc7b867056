// Real files on disk for the journeys to drop.
import { test } from "@playwright/test";
import { unzipSync, zipSync } from "fflate";
import { mkdirSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { decodeText } from "../src/bytes/text.ts";
import { archiveContents } from "../src/dev/testing/archive-contents.ts";
import { inputsOf, type FolderSpec } from "../src/dev/testing/game-folders.ts";
import { FIXTURES } from "../src/dev/testing/samples.ts";

export const fixture = (path: string) => join(FIXTURES, path);

/** Writes a folder, or more into one that this test has written, and gives its path. */
export async function writeFolder(name: string, spec: FolderSpec) {
  const folder = test.info().outputPath(name);
  for (const { path, source } of await inputsOf(spec)) {
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    writeFileSync(join(folder, path), await source.read(0, source.size));
  }
  return folder;
}

/** The text of each file in an archive that was downloaded. */
export async function textsOf({ bytes, name }: { bytes: Uint8Array; name: string }) {
  const files = await archiveContents(bytes, name);
  return Object.fromEntries(files.map(({ path, bytes }) => [path, decodeText(bytes)]));
}

/** The text of each file in a zip that was downloaded. */
export function textsOfZip({ bytes }: { bytes: Uint8Array }) {
  return Object.fromEntries(Object.entries(unzipSync(bytes)).map(([path, own]) => [path, decodeText(own)]));
}

/** Writes a zip of a folder, and gives its path. */
export async function writeZip(name: string, spec: FolderSpec) {
  const files = (await inputsOf(spec)).map(
    async ({ path, source }) => [path, await source.read(0, source.size)] as const,
  );
  const zip = zipSync(Object.fromEntries(await Promise.all(files)), { level: 0 });
  return writeFile(name, zip);
}

export async function writeFile(name: string, contents: FolderSpec[string]) {
  return join(await writeFolder("downloads", { [name]: contents }), name);
}
