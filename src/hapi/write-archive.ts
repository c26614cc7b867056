import { sumOf } from "../bytes/collections.ts";
import { asBadInput, HpiError } from "../bytes/error.ts";
import type { ByteSink, ByteSource } from "../bytes/source.ts";
import { foldCase } from "../bytes/text.ts";
import { METHODS, namesOf, type GameFile, type Method } from "./archive.ts";
import { buildFolderTree, filesOfTree, nameFault, putFilesFirst } from "./folder-tree.ts";
import { findIdenticalFiles } from "./identical-files.ts";
import { crc32 } from "./kernel/checksums.ts";
import { LIMITS, requireCount } from "./limits.ts";
import { openArchive } from "./open-archive.ts";
import { readPieces } from "./read-files.ts";
import { INLINE_WORK, type Work } from "./runner.ts";
import { requireRoom } from "./write-plan.ts";
import { writeV1 } from "./write-v1.ts";
import { writeV2 } from "./write-v2.ts";

export const DEFAULT_KEY = 0xbf;

export interface PackOptions {
  /** "v1" (the default) for Total Annihilation, "v2" for Kingdoms. */
  format?: "v1" | "v2";
  /** By default "lz77" in version 1 and "zlib" in version 2. */
  method?: Method;
  /** 0 to 254; version 1 only. */
  key?: number;
  /** Store the data of identical files once. */
  shareIdentical?: boolean;
}

export interface ArchiveContents {
  /** In the order to store them, as far as their folders allow. */
  files: readonly GameFile[];
  emptyFolders?: readonly string[][];
}

/** The options with their defaults, or an error that says which is wrong. */
export function settlePackOptions(options: PackOptions): Required<PackOptions> {
  const { format = "v1", shareIdentical = false } = options;
  const { method = format === "v2" ? "zlib" : "lz77", key = format === "v2" ? 0 : DEFAULT_KEY } = options;
  const refuse = (reason: string): HpiError => new HpiError("bad-option", reason);
  if (!["v1", "v2"].includes(format)) throw refuse(`the format must be v1 or v2, not ${format}`);
  if (!METHODS.includes(method)) throw refuse(`the method must be lz77, zlib or stored, not ${method}`);
  if (!Number.isInteger(key) || key < 0 || key > 254)
    throw refuse("the key must be a whole number from 0 to 254");
  if (format === "v2" && method === "lz77")
    throw refuse("version 2 archives are packed with zlib or stored, not LZ77");
  if (format === "v2" && key !== 0) throw refuse("version 2 archives have no key");
  return { format, method, key, shareIdentical };
}

/** Writes an archive, reads it back and compares it. On any failure the sink is discarded. */
export async function writeArchive(
  { files, emptyFolders = [] }: ArchiveContents,
  sink: ByteSink,
  options: PackOptions = {},
  work: Work = INLINE_WORK,
): Promise<ByteSource> {
  try {
    const { format, method, key, shareIdentical } = settlePackOptions(options);
    requireCount(files.length + emptyFolders.length, LIMITS.entries, "the number of entries");
    for (const names of [...files.map(namesOf), ...emptyFolders]) {
      const fault = nameFault(names);
      if (fault) throw fault;
    }
    const root = buildFolderTree(files, emptyFolders);
    if (format === "v2") putFilesFirst(root);
    const stored = filesOfTree(root);
    const originals = shareIdentical ? await findIdenticalFiles(stored, work) : undefined;
    const dataOf = (file: GameFile): GameFile => originals?.get(file) ?? file;
    const written = stored.filter((file) => dataOf(file) === file);
    for (const file of written) requireRoom(file.size);
    if (method === "stored") requireRoom(sumOf(written, (file) => file.size));

    const digests = new Map<GameFile, number>();
    const witness = (index: number, bytes: Uint8Array): void =>
      void digests.set(written[index], crc32(bytes, digests.get(written[index])));
    await (format === "v1" ? writeV1 : writeV2)({
      root,
      files: written,
      dataOf,
      method,
      key,
      sink,
      work,
      witness,
    });

    const result = await sink.finish();
    await readBack(result, stored, (file) => digests.get(dataOf(file)), work);
    return result;
  } catch (error) {
    await sink.discard();
    throw error;
  }
}

export function readBackFailure(reason: string): HpiError {
  return new HpiError("write-failed", `the result did not read back as it was written (${reason})`);
}

async function readBack(
  result: ByteSource,
  stored: readonly GameFile[],
  digestOf: (file: GameFile) => number | undefined,
  work: Work,
): Promise<void> {
  const { entries, hasTrailer } = await openArchive(result, "the new archive").catch((error: unknown) => {
    throw readBackFailure(asBadInput(error).reason);
  });
  if (!hasTrailer || entries.length !== stored.length) throw readBackFailure("it is incomplete");

  let digest = 0;
  for await (const pieces of readPieces(entries, work, { label: "Reading back" })) {
    for (const { index, bytes, last, error } of pieces) {
      if (error) throw readBackFailure(error.message);
      digest = crc32(bytes, digest);
      if (!last) continue;
      const [entry, file] = [entries[index], stored[index]];
      const isSame =
        entry.size === file.size && foldCase(entry.path) === foldCase(file.path) && digest === digestOf(file);
      if (!isSame) throw readBackFailure(`${file.path} differs`);
      digest = 0;
    }
  }
}
