import { type DraftContents, toDraftContents } from "../../draft/draft-contents.ts";
import type { Draft, DraftFile } from "../../draft/draft.ts";
import { mapConcurrently } from "../../jobs/concurrency.ts";
import { database, type StoredContents } from "./database.ts";

const PUTS_AT_ONCE = 250;

interface DraftRecord {
  name: string;
  /** `id` is that of the file's contents. */
  files: Pick<DraftFile, "id" | "path" | "date">[];
}

export interface StoredDraft {
  /** With the files that can be read. */
  draft?: Draft;
  /** The paths of the others. */
  lost: string[];
}

export async function loadDraft(): Promise<StoredDraft> {
  const transaction = (await database()).transaction(["records", "contents"]);
  const contents = transaction.objectStore("contents");
  const [record, ids, values] = await Promise.all([
    transaction.objectStore("records").get("draft"),
    contents.getAllKeys(),
    contents.getAll(),
  ]);
  const byId = new Map(ids.map((id, index) => [id, asContents(values[index])]));
  if (record === undefined) return { lost: [] };
  if (!isDraftRecord(record)) throw new Error("its list of files is damaged");
  const readable = await mapConcurrently(record.files, 32, ({ id }) => isReadable(byId.get(id)));
  const files = record.files
    .filter((_, index) => readable[index])
    .map((file) => ({ ...file, contentId: file.id, contents: byId.get(file.id) as DraftContents }));
  return {
    draft: { name: record.name, files },
    lost: record.files.filter((_, index) => !readable[index]).map(({ path }) => path),
  };
}

function asContents(value: StoredContents): DraftContents {
  return value instanceof ArrayBuffer ? toDraftContents(new Uint8Array(value)) : value;
}

function isDraftRecord(record: unknown): record is DraftRecord {
  const { name, files } = (record ?? {}) as Partial<DraftRecord>;
  return (
    typeof name === "string" &&
    Array.isArray(files) &&
    files.every((file?: { path?: unknown }) => typeof file?.path === "string")
  );
}

/** The browser keeps a Blob's bytes in a file of their own, and does not look for that until they are read. */
async function isReadable(blob: DraftContents | undefined): Promise<boolean> {
  if (!(blob instanceof Blob)) return blob !== undefined;
  try {
    return (await blob.slice(-1).arrayBuffer()).byteLength === Math.min(blob.size, 1);
  } catch {
    return false;
  }
}

/** WebKit's private windows store no Blob, but do store its bytes. */
export async function storeDraft(draft: Draft | undefined): Promise<void> {
  const wanted = new Map<string, StoredContents>(
    draft?.files.map(({ contentId, contents }) => [
      contentId,
      contents instanceof Blob ? contents : contents.buffer,
    ]),
  );
  try {
    await write(draft, wanted);
  } catch (error) {
    if ((error as Error | null)?.name !== "UnknownError") throw error;
    const stored = new Set(await (await database()).getAllKeys("contents"));
    for (const [id, contents] of wanted)
      if (contents instanceof Blob && !stored.has(id)) wanted.set(id, await contents.arrayBuffer());
    await write(draft, wanted);
  }
}

/** One transaction, so that a crash or a full disk leaves the last draft whole. Only new bytes are written. */
async function write(draft: Draft | undefined, wanted: Map<string, StoredContents>): Promise<void> {
  const transaction = (await database()).transaction(["records", "contents"], "readwrite", {
    durability: "strict",
  });
  const [records, contents] = [transaction.objectStore("records"), transaction.objectStore("contents")];

  async function request(): Promise<void> {
    const stored = new Set(await contents.getAllKeys());
    const record = draft && {
      name: draft.name,
      files: draft.files.map(({ contentId, path, date }) => ({ id: contentId, path, date })),
    };
    const fresh = [...wanted].filter(([id]) => !stored.has(id));
    // Waiting for each batch lets the page draw.
    while (fresh.length > 0)
      await Promise.all(fresh.splice(-PUTS_AT_ONCE).map(([id, bytes]) => contents.put(bytes, id)));
    await Promise.all([
      ...[...stored].filter((id) => !wanted.has(id)).map((id) => contents.delete(id)),
      record ? records.put(record satisfies DraftRecord, "draft") : records.delete("draft"),
    ]);
  }

  const written = request().catch((error: unknown) => {
    // A request that fails aborts the transaction by itself, but one that throws does not.
    if (!transaction.error) transaction.abort();
    throw error;
  });
  await Promise.all([written, transaction.done]);
}
