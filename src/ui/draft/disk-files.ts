import { asBadInput, HpiError } from "../../bytes/error.ts";
import { blobSource } from "../../bytes/source.ts";
import { sumOf } from "../../collections/collections.ts";
import { mapConcurrently } from "../../jobs/concurrency.ts";
import { cancelled } from "../../jobs/job.ts";
import { inLooseOrder } from "../../layering/source.ts";
import type { DroppedFile } from "../../worker/read-drop.ts";
import { runJob } from "../state/jobs.ts";
import { putInDraft, requireRoom, type NewFile } from "./draft-actions.ts";

/** Reads the bytes now: a File is only a reference, and goes stale when the disk changes. */
export async function addFromDisk(picked: DroppedFile[]): Promise<void> {
  if (picked.length === 0) return;
  const files = await runJob("Copying to the draft", ({ signal, onProgress }) => {
    requireRoom(sumOf(picked, ({ file }) => file?.size ?? 0));
    let done = 0;
    return mapConcurrently(inLooseOrder(picked), 8, async ({ path, file }): Promise<NewFile> => {
      if (signal.aborted) throw cancelled();
      if (!file) throw new HpiError("unreadable", "the browser could not open it", { path });
      const bytes = await blobSource(file)
        .read(0, file.size)
        .catch((error: unknown) => {
          throw asBadInput(error).at({ path });
        });
      onProgress({ label: "Copying", done: ++done, total: picked.length });
      return {
        path: path.normalize("NFC"),
        blob: new Blob([bytes]),
        date: Math.floor(file.lastModified / 1000),
      };
    });
  });
  if (files) putInDraft(files);
}
