import type { Draft, DraftFile } from "../../engine/draft-source.ts";
import { database } from "./database.ts";

interface DraftRecord {
  name: string;
  files: Omit<DraftFile, "blob">[];
}

export async function loadDraft(): Promise<Draft | undefined> {
  const transaction = (await database()).transaction(["records", "contents"]);
  const contents = transaction.objectStore("contents");
  const [record, ids, blobs] = await Promise.all([
    transaction.objectStore("records").get("draft") as Promise<DraftRecord | undefined>,
    contents.getAllKeys(),
    contents.getAll(),
  ]);
  const byId = new Map(ids.map((id, index) => [id, blobs[index]]));
  return (
    record && {
      name: record.name,
      files: record.files.map((file) => ({ ...file, blob: byId.get(file.id) as Blob })),
    }
  );
}

/** One transaction, so that a crash or a full disk leaves the last draft whole. Only new bytes are written. */
export async function storeDraft(draft: Draft | undefined): Promise<void> {
  const transaction = (await database()).transaction(["records", "contents"], "readwrite", {
    durability: "strict",
  });
  const [records, contents] = [transaction.objectStore("records"), transaction.objectStore("contents")];

  async function write(): Promise<void> {
    const stored = new Set(await contents.getAllKeys());
    const wanted = new Map(draft?.files.map(({ id, blob }) => [id, blob]));
    const record = draft && {
      name: draft.name,
      files: draft.files.map(({ id, path, date }) => ({ id, path, date })),
    };
    await Promise.all([
      ...[...wanted].filter(([id]) => !stored.has(id)).map(([id, blob]) => contents.put(blob, id)),
      ...[...stored].filter((id) => !wanted.has(id)).map((id) => contents.delete(id)),
      record ? records.put(record satisfies DraftRecord, "draft") : records.delete("draft"),
    ]);
  }

  const written = write().catch((error: unknown) => {
    // A request that fails aborts the transaction by itself, but one that throws does not.
    if (!transaction.error) transaction.abort();
    throw error;
  });
  await Promise.all([written, transaction.done]);
}
