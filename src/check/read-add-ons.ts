// Opening a small archive costs more than reading all of it, and an add-on uses nearly all the art that it brings.
// So that is inspected together with its definitions, before it is known what they name.
import { flatten, sumOf } from "../collections/collections.ts";
import type { GameFile } from "../formats/hapi/archive.ts";
import { readWholeFileRuns } from "../formats/hapi/read-files.ts";
import { awaitsInspection, inspectContents } from "../game/asset-facts.ts";
import { readDocuments } from "../game/documents.ts";
import { cachedAsync, cacheStore } from "../jobs/result-cache.ts";
import type { Work } from "../jobs/work.ts";
import type { MountedGame } from "../layering/mount-game.ts";
import type { Source } from "../layering/source.ts";

/** Unpacked, so that it also bounds what may be read in vain. */
const MAX_ADD_ON_BYTES = 4 * 1024 * 1024;

const readAlready = cacheStore(() => new WeakSet<Source>());

/** It only saves time: the rules read whatever else they need. */
export const readAddOns = cachedAsync(async ({ layers, profile }: MountedGame, work: Work): Promise<void> => {
  if (profile.game !== "ta") return;
  const done = readAlready(work);
  const fresh = layers.map(({ source }) => source).filter((source) => !done.has(source));
  const addOns = fresh.filter(
    ({ inspection, files }) => inspection?.archive && sumOf(files, ({ size }) => size) <= MAX_ADD_ON_BYTES,
  );
  const texts = flatten(addOns.map(({ files }) => files)).filter(({ path }) => /\.(fbi|tdf)$/i.test(path));

  await readDocuments(texts, work, async (unread, take) => {
    const isText = new Set(unread);
    const archives = new Set(unread.map(({ archive }) => archive));
    const files = flatten<GameFile>(Array.from(archives, (archive) => archive?.entries ?? [])).filter(
      (file) => isText.has(file) || awaitsInspection(file, work),
    );
    for await (const run of readWholeFileRuns(files, work, { label: "Reading add-ons", borrow: true })) {
      const art: typeof run = [];
      for (const read of run) {
        if (isText.has(read.file)) take(read);
        else art.push(read);
      }
      await inspectContents(art, work);
    }
  });
  for (const source of fresh) done.add(source);
});
