// The schema is described in docs/storage.md.
import { openDB, type DBSchema, type IDBPDatabase } from "idb";

const NAME = "hpi-explorer";

/** The format of everything stored. A change raises it, and adds a step to `upgrade`. */
const FORMAT_VERSION = 1;

export type RecordName = "draft" | "settings" | "palette" | "table";

export type StoredContents = Blob | ArrayBuffer;

interface Schema extends DBSchema {
  records: { key: RecordName; value: unknown };
  /** The bytes of the draft's files, by id. */
  contents: { key: string; value: StoredContents };
}

let opening: Promise<IDBPDatabase<Schema>> | undefined;

/** Fails where storage is denied, and where a later release has raised the format: that data is left alone. */
export async function database(): Promise<IDBPDatabase<Schema>> {
  opening ??= openDB<Schema>(NAME, FORMAT_VERSION, {
    upgrade(db) {
      db.createObjectStore("records");
      db.createObjectStore("contents");
    },
    // A later release in another tab is waiting to upgrade.
    blocking: () => void opening?.then((db) => db.close()),
  });
  return opening;
}

export async function loadRecord<T>(name: RecordName): Promise<T | undefined> {
  return (await (await database()).get("records", name)) as T | undefined;
}

export async function saveRecord(name: RecordName, value: unknown): Promise<void> {
  await (await database()).put("records", value, name);
}
