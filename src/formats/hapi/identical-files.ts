import { getOrCreate, groupBy } from "../../collections/collections.ts";
import type { Work } from "../../jobs/work.ts";
import type { GameFile } from "./archive.ts";
import { comparePairs } from "./compare-files.ts";
import { digestOfPiece } from "./digests.ts";
import { readPieces } from "./read-files.ts";

/** Maps each file that repeats an earlier one, byte for byte, to that one. */
export async function findIdenticalFiles(
  files: readonly GameFile[],
  work: Work,
): Promise<Map<GameFile, GameFile>> {
  const bySize = groupBy(files, (file) => file.size);
  const suspects = files.filter((file) => file.size > 0 && (bySize.get(file.size)?.length ?? 0) > 1);

  const firstWithDigest = new Map<string, GameFile>();
  const pairs: [GameFile, GameFile][] = [];
  let digest = 0;
  for await (const pieces of readPieces(suspects, work, {
    label: "Looking for identical files",
    wantsCrcs: true,
  })) {
    for (const piece of pieces) {
      const { index, last, error } = piece;
      digest = digestOfPiece(piece, digest);
      if (!last) continue;
      const file = suspects[index];
      const first = error ? file : getOrCreate(firstWithDigest, `${file.size}:${digest}`, () => file);
      if (first !== file) pairs.push([file, first]);
      digest = 0;
    }
  }
  const comparison = await comparePairs(pairs, work);
  return new Map(pairs.filter((_, place) => comparison[place] === "identical"));
}
