import assert from "node:assert/strict";
import { asBadInput, HpiError } from "../../bytes/error.ts";
import { equalBytes, memorySink, memorySource, type Bytes } from "../../bytes/source.ts";
import { sumOf } from "../../collections/collections.ts";
import { METHODS, type Archive, type ArchiveEntry } from "../../formats/hapi/archive.ts";
import { readPacking } from "../../formats/hapi/entry-layout.ts";
import { contentsOf } from "../../formats/hapi/entry-source.ts";
import { openArchive } from "../../formats/hapi/open-archive.ts";
import { readWholeFiles } from "../../formats/hapi/read-files.ts";
import { DamagedFilesError, verifyFiles } from "../../formats/hapi/verify.ts";
import { writeArchive, type PackOptions } from "../../formats/hapi/write-archive.ts";
import type { Random } from "./random.ts";

const NAME = "fuzzed.ufo";

/** Opens, verifies, reads and repacks. Every way of reading must agree on the bytes and on the damage. */
export async function exerciseArchive(bytes: Bytes, random: Random): Promise<void> {
  const archive = await openArchive(memorySource(bytes), NAME);
  const { damaged } = await verifyFiles(archive.entries);
  const sound: ArchiveEntry[] = [];

  for await (const read of readWholeFiles(archive.entries)) {
    const { file } = read;
    assert.equal(
      !!read.error,
      damaged.some((damage) => damage.file === file),
      "verifying and reading disagree",
    );
    await orNamedError(readPacking(file));
    const offset = random.below(file.size);
    const length = random.below(file.size - offset + 1);
    const range = await orNamedError(contentsOf(file).read(offset, length));
    if (read.error) {
      assert.equal(read.error.source, NAME);
      continue;
    }
    assert.equal(read.bytes.length, file.size);
    assert(range && equalBytes(range, read.bytes.subarray(offset, offset + length)), "a range differs");
    sound.push(file);
  }

  await repack(archive, random.oneIn(4) ? archive.entries : sound, sound, random);
  if (damaged.length > 0) throw damaged[0].error;
}

async function repack(
  archive: Archive,
  files: ArchiveEntry[],
  sound: ArchiveEntry[],
  random: Random,
): Promise<void> {
  const options: PackOptions = random.oneIn(3)
    ? { format: "v2", method: random.pick(["zlib", "stored"] as const) }
    : { method: random.pick(METHODS), key: random.below(255) };
  options.shareIdentical = random.oneIn(4);
  try {
    const result = await writeArchive({ files, emptyFolders: archive.emptyFolders }, memorySink(), options);
    assert.equal(files.length, sound.length, "a damaged file was packed");
    const { entries } = await openArchive(result, NAME);
    assert.equal(
      sumOf(entries, ({ size }) => size),
      sumOf(files, ({ size }) => size),
    );
  } catch (error) {
    // Whatever could be read can be written, so any other refusal is a fault.
    if (error instanceof DamagedFilesError) assert.equal(error.damaged.length, files.length - sound.length);
    else throw error instanceof HpiError ? new Error(`repacking failed: ${error.message}`) : error;
  }
}

function orNamedError<T>(attempt: Promise<T>): Promise<T | undefined> {
  return attempt.catch((error: unknown) => {
    assert.equal(asBadInput(error).source, NAME, "an error does not name its archive");
    return undefined;
  });
}
