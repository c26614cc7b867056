// What the readers of zip, 7z and RAR share, so that all three have the same names, limits and errors.
import { HpiError } from "../../bytes/error.ts";
import { formatOfBytes } from "../../bytes/other-formats.ts";
import type { ByteSource } from "../../bytes/source.ts";
import { LIMITS, requireCount, requireSize } from "../../formats/hapi/limits.ts";
import { startsLikeArchive } from "../../formats/hapi/open-archive.ts";
import { isSystemFile } from "../../layering/game-names.ts";

export const UNPACK_FIRST = "unpack it with a program such as 7-Zip, and open the result";
/** Small files are written together, up to this size. */
export const BYTES_IN_A_WRITE = 256 * 1024;

export interface PackedEntry {
  path: string;
  date: number;
  uncompressedSize: number;
}

export type Write = (offset: number, bytes: Uint8Array) => Promise<void>;

export interface PackedContents {
  entries: PackedEntry[];
  /** Writes the entries one after another, and gives the damage of those that have any. */
  unpackAll(write: Write): Promise<Map<PackedEntry, string>>;
}

/** Undefined for a folder, and for what an operating system left behind. */
export function pathOfEntry(storedName: string): string | undefined {
  const names = storedName
    .normalize("NFC")
    .split(/[\\/]/)
    .filter((name) => name !== "" && name !== ".");
  return storedName.endsWith("\\") || names.some(isSystemFile) ? undefined : names.join("/");
}

export function requireEntryCount(count: number): void {
  requireCount(count, LIMITS.entries, "the number of its entries");
}

export function requireUnpackedSize(total: number, packedSize: number): void {
  requireSize(total, LIMITS.archiveBytes, "its unpacked size");
  requireCount(total / packedSize, LIMITS.expansion, "the number of times that it would grow when unpacked");
}

export function needsPassword(): HpiError {
  return new HpiError("unsupported", `it needs a password; ${UNPACK_FIRST}`);
}

/** `format` is as in "a zip". */
export function unreadableAs(format: string, cause: string): HpiError {
  return new HpiError("damaged", `it is not ${format} that can be read (${cause}); download it again`);
}

/** Throws if the file is known to be something else than its name says. */
export async function refuseOtherFormat(source: ByteSource, expected: string): Promise<void> {
  if (await startsLikeArchive(source))
    throw new HpiError("unsupported", `it is a game archive, not ${expected}; give it the extension .ufo`);
  const format = formatOfBytes(await source.read(0, Math.min(16, source.size)));
  if (format && !format.startsWith(expected))
    throw new HpiError("unsupported", `it is ${format}, not ${expected}; ${UNPACK_FIRST}`);
}
