// A mod's files are known by their contents, whatever their names, places and dates.
import { ignoringBadInput } from "../bytes/error.ts";
import { foldCase } from "../bytes/letter-case.ts";
import { concatBytes, type Bytes, type ByteSource } from "../bytes/source.ts";
import { distinct, groupBy } from "../collections/collections.ts";
import { cachedAsync } from "../jobs/result-cache.ts";
import type { Work } from "../jobs/work.ts";
import type { InputFile } from "../layering/open-sources.ts";
import { archiveNameOf } from "./folder-paths.ts";
import type { FileRecord } from "./stored-formats.ts";

const BLOCK_BYTES = 16 * 1024 * 1024;

const sha256 = async (bytes: Bytes): Promise<Bytes> =>
  new Uint8Array(await crypto.subtle.digest("SHA-256", bytes));

/** SHA-256. Browsers cannot hash a stream, so a file of several blocks gets the hash of its blocks' hashes. */
export const hashOfSource = cachedAsync(async (source: ByteSource, { job }: Work): Promise<string> => {
  const hashes: Bytes[] = [];
  for (let done = 0; done === 0 || done < source.size; done += BLOCK_BYTES) {
    job.report({ label: "Telling the mods apart", done, total: source.size });
    await job.pause();
    hashes.push(await sha256(await source.read(done, Math.min(BLOCK_BYTES, source.size - done))));
  }
  const hash = hashes.length > 1 ? await sha256(concatBytes(hashes)) : hashes[0];
  return Array.from(hash, (byte) => byte.toString(16).padStart(2, "0")).join("");
});

/** Undefined for a file that cannot be read. */
export type Hasher = (file: InputFile, work: Work) => Promise<string | undefined>;

/** It does not read a file that is as it was when one of these records was made. */
export function hasherFor(records: readonly FileRecord[]): Hasher {
  const keyOf = ({ name, size, stamp }: FileRecord): string =>
    `${foldCase(name)}:${size ?? ""}:${stamp ?? ""}`;
  const known = groupBy(
    records.filter(({ hash, stamp }) => hash && stamp),
    keyOf,
  );
  return async ({ path, size, stamp, source }, work) => {
    const hashes = distinct(
      known.get(keyOf({ name: archiveNameOf(path), size, stamp }))?.map(({ hash }) => hash) ?? [],
    );
    return hashes.length === 1 ? hashes[0] : ignoringBadInput(() => hashOfSource(source, work));
  };
}
