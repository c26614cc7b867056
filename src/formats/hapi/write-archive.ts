import { asBadInput, HpiError } from "../../bytes/error.ts";
import type { ByteSink, ByteSource } from "../../bytes/source.ts";
import { sumOf } from "../../collections/collections.ts";
import type { Work } from "../../jobs/work.ts";
import { METHODS, namesOf, type GameFile, type Method } from "./archive.ts";
import { findIdenticalFiles } from "./compare-files.ts";
import { digestOfBytes, readDigests } from "./digests.ts";
import { checkRecord } from "./entry-layout.ts";
import { buildFolderTree, filesOfTree, nameFault, pathsOfTree, putFilesFirst } from "./folder-tree.ts";
import { LIMITS, requireCount } from "./limits.ts";
import { openArchive } from "./open-archive.ts";
import { INLINE_WORK } from "./runner.ts";
import { DamagedFilesError, verifyFiles } from "./verify.ts";
import { requireRoom } from "./write-plan.ts";
import { writeV1 } from "./write-v1.ts";
import { writeV2 } from "./write-v2.ts";

const DEFAULT_KEY = 0xbf;

export interface PackOptions {
  /** "v1" (the default) for Total Annihilation, "v2" for Kingdoms. */
  format?: "v1" | "v2";
  /** By default "lz77" in version 1 and "zlib" in version 2. */
  method?: Method;
  /** 0 to 254; version 1 only. */
  key?: number;
  /** Store the data of identical files once. */
  shareIdentical?: boolean;
  /** Search much longer for a smaller archive, and copy no chunk as it is. */
  smallest?: boolean;
}

export interface ArchiveContents {
  /** In the order to store them, as far as their folders allow. */
  files: readonly GameFile[];
  emptyFolders?: readonly string[][];
  /** In version 2, for the files that have no date of their own. */
  date?: number;
}

/** The options with their defaults, or an error that says which is wrong. */
export function resolvePackOptions(options: PackOptions): Required<PackOptions> {
  const { format = "v1", shareIdentical = false, smallest = false } = options;
  const { method = format === "v2" ? "zlib" : "lz77", key = format === "v2" ? 0 : DEFAULT_KEY } = options;
  const refuse = (reason: string): HpiError => new HpiError("bad-option", reason);
  if (!["v1", "v2"].includes(format)) throw refuse(`the format must be v1 or v2, not ${format}`);
  if (!METHODS.includes(method)) throw refuse(`the method must be lz77, zlib or stored, not ${method}`);
  if (!Number.isInteger(key) || key < 0 || key > 254)
    throw refuse("the key must be a whole number from 0 to 254");
  if (format === "v2" && method === "lz77")
    throw refuse("version 2 archives are packed with zlib or stored, not LZ77");
  if (smallest && method === "stored")
    throw refuse("the smallest archive needs compression, so choose lz77 or zlib as the method");
  if (format === "v2" && key !== 0) throw refuse("version 2 archives have no key");
  return { format, method, key, shareIdentical, smallest };
}

/** Writes an archive, reads it back and compares it. On any failure the sink is discarded. */
export async function writeArchive(
  { files, emptyFolders = [], date }: ArchiveContents,
  sink: ByteSink,
  options: PackOptions = {},
  work: Work = INLINE_WORK,
): Promise<ByteSource> {
  try {
    const { format, method, key, shareIdentical, smallest } = resolvePackOptions(options);
    requireCount(files.length + emptyFolders.length, LIMITS.entries, "the number of entries");
    await requireStorableNames({ files, emptyFolders }, work);
    const root = buildFolderTree(files, emptyFolders);
    if (format === "v2") putFilesFirst(root);
    const paths = pathsOfTree(root);
    const stored = filesOfTree(root);
    await work.job.pause();
    // A size that cannot be true is damage, and must not pass for an archive that is too large.
    if (!stored.every(hasSoundRecord)) throw new DamagedFilesError((await verifyFiles(stored, work)).damaged);
    const originals = shareIdentical ? await findIdenticalFiles(stored, work) : undefined;
    const dataOf = (file: GameFile): GameFile => originals?.get(file) ?? file;
    const written = [...new Set(stored.map(dataOf))];
    for (const file of written) requireRoom(file.size);
    if (method === "stored") requireRoom(sumOf(written, (file) => file.size));

    const digests = new Map<GameFile, number>();
    const witness = (index: number, bytes: Uint8Array): void =>
      void digests.set(written[index], digestOfBytes(bytes, digests.get(written[index])));
    await (format === "v1" ? writeV1 : writeV2)({
      root,
      files: written,
      dataOf,
      method,
      smallest,
      key,
      date,
      sink,
      work,
      witness,
    });

    const result = await sink.finish();
    await readBack(result, stored, paths, (file) => digests.get(dataOf(file)), work);
    return result;
  } catch (error) {
    await sink.discard();
    throw error;
  }
}

async function requireStorableNames(
  { files, emptyFolders = [] }: ArchiveContents,
  { job }: Work,
): Promise<void> {
  function refuseFault(names: readonly string[]): void {
    const fault = nameFault(names);
    if (fault) throw fault;
  }
  for (let index = 0; index < files.length; index++) {
    if (index % 4096 === 0) await job.pause();
    refuseFault(namesOf(files[index]));
  }
  // An empty folder lies as deep as a file inside it would.
  for (const folder of emptyFolders) refuseFault([...folder, ""]);
}

function hasSoundRecord(file: GameFile): boolean {
  try {
    if (file.archive) checkRecord(file);
    return true;
  } catch (error) {
    asBadInput(error);
    return false;
  }
}

export function readBackFailure(reason: string): HpiError {
  return new HpiError("write-failed", `the result did not read back as it was written (${reason})`);
}

async function readBack(
  result: ByteSource,
  stored: readonly GameFile[],
  paths: ReturnType<typeof pathsOfTree>,
  digestOf: (file: GameFile) => number | undefined,
  work: Work,
): Promise<void> {
  const { entries, emptyFolders, hasTrailer } = await openArchive(result, "the new archive").catch(
    (error: unknown) => {
      throw readBackFailure(asBadInput(error).reason);
    },
  );
  if (!hasTrailer || entries.length !== stored.length) throw readBackFailure("it is incomplete");
  if (emptyFolders.map((names) => names.join("/")).join("\0") !== paths.emptyFolders.join("\0"))
    throw readBackFailure("its empty folders differ");

  for await (const { index, digest, error } of readDigests(entries, work, "Reading back")) {
    if (error) throw readBackFailure(error.message);
    const [entry, file] = [entries[index], stored[index]];
    const isSame = entry.size === file.size && entry.path === paths.files[index] && digest === digestOf(file);
    if (!isSame) throw readBackFailure(`${file.path} differs`);
  }
}
