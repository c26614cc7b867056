import { getOrCreate, groupBy } from "../../collections/collections.ts";
import type { Work } from "../../jobs/work.ts";
import type { GameFile } from "./archive.ts";
import { findIdentical } from "./compare-files.ts";
import { readDigests } from "./digests.ts";

/** Maps each file that repeats an earlier one, byte for byte, to that one. */
export async function findIdenticalFiles(
  files: readonly GameFile[],
  work: Work,
): Promise<Map<GameFile, GameFile>> {
  const bySize = groupBy(files, (file) => file.size);
  const suspects = files.filter((file) => file.size > 0 && (bySize.get(file.size)?.length ?? 0) > 1);

  const firstWithDigest = new Map<string, GameFile>();
  const pairs: [GameFile, GameFile][] = [];
  for await (const { index, digest, error } of readDigests(suspects, work, "Looking for identical files")) {
    const file = suspects[index];
    const first = error ? file : getOrCreate(firstWithDigest, `${file.size}:${digest}`, () => file);
    if (first !== file) pairs.push([file, first]);
  }
  return new Map(await findIdentical(pairs, (pair) => pair, work));
}
