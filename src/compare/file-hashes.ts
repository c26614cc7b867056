import { encodeText } from "../bytes/text.ts";
import type { GameFile } from "../formats/hapi/archive.ts";
import { readDigests } from "../formats/hapi/digests.ts";
import { hashOf, hashOfParts } from "../formats/hapi/short-hash.ts";
import { cacheStore } from "../jobs/result-cache.ts";
import type { Work } from "../jobs/work.ts";
import { MergedFiles } from "../layering/merged-files.ts";
import type { Copy } from "../layering/source.ts";

/** The hash of what could not be read. It is not known to equal anything, itself included. */
export const UNREADABLE = "unreadable";

const knownHashes = cacheStore(() => new WeakMap<GameFile, string>());

export function hashOfText(text: string): string {
  return hashOfParts([encodeText(text)]);
}

/** Reads the copies, and gives a function that has their hashes: a size and CRC-32s, which tell accidents apart and not forgeries. */
export async function hashCopies(
  files: MergedFiles,
  copies: readonly Copy[],
  work: Work,
): Promise<(copy: Copy) => string> {
  const known = knownHashes(work);
  const unknown = files.inListingOrder(copies.filter(({ file }) => !known.has(file))).map(({ file }) => file);
  for await (const { index, digest, error } of readDigests(unknown, work, "Hashing"))
    known.set(unknown[index], error ? UNREADABLE : hashOf(unknown[index].size, digest));
  return ({ file }) => known.get(file) as string;
}
