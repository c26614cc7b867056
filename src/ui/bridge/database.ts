// The schema is described in docs/storage.md.
import {
  openDB,
  type DBSchema,
  type IDBPDatabase,
  type IDBPObjectStore,
  type IDBPTransaction,
  type StoreNames,
} from "idb";
import { PROFILES, STOCK, type Profile } from "../../layering/profiles.ts";
import type { Records } from "./platform.ts";

const NAME = "hpi-explorer";

/** The format of everything stored. A change raises it, and adds a step to `upgrade`. */
const FORMAT_VERSION = 3;

export type StoredContents = Blob | ArrayBuffer;

interface Schema extends DBSchema {
  /** "draft" is format 1's. */
  records: { key: keyof Records | "drafts" | "draft"; value: unknown };
  /** The bytes of the drafts' files, by id. */
  contents: { key: string; value: StoredContents };
  folders: { key: string; value: unknown };
}

let opening: Promise<IDBPDatabase<Schema>> | undefined;

/** Fails where storage is denied, and where a later release has raised the format: that data is left alone. */
export async function database(): Promise<IDBPDatabase<Schema>> {
  opening ??= openDB<Schema>(NAME, FORMAT_VERSION, {
    upgrade(db, oldVersion, _, transaction) {
      if (oldVersion < 1) {
        db.createObjectStore("records");
        db.createObjectStore("contents");
      }
      if (oldVersion < 2) {
        db.createObjectStore("folders", { keyPath: "id" });
        // A request that fails aborts the upgrade, and that is reported.
        listSoleDraft(transaction.objectStore("records")).catch(() => undefined);
      }
      if (oldVersion < 3) upgradeAllSettings(transaction).catch(() => undefined);
    },
    // A later release in another tab is waiting to upgrade.
    blocking: () => void opening?.then((db) => db.close()),
  });
  return opening;
}

/** Format 1 has one draft, which belongs to no folder. */
async function listSoleDraft(
  records: IDBPObjectStore<Schema, StoreNames<Schema>[], "records", "versionchange">,
): Promise<void> {
  const draft = await records.get("draft");
  if (draft === undefined) return;
  await records.put({ drafts: [{ ...(draft as object), id: "first", changed: 0 }], mounted: {} }, "drafts");
  await records.delete("draft");
}

/** As formats 1 and 2 have them. */
interface OldSettings {
  profile?: Omit<Profile, "buildListLimit"> & { checksUnitVersion: boolean };
}

/**
 * Up to format 2, any change of settings also stored the Kingdoms rule "name", which was the default then. A preset
 * becomes today's, and an edited profile gets the fields that it lacks.
 */
function upgradeSettings({ profile: old, ...settings }: OldSettings): object {
  if (!old) return { ...settings, rule: "date" };
  const { checksUnitVersion, ...own } = old;
  const preset = PROFILES.find(({ id, revision }) => id === own.id && revision === own.revision);
  const like = PROFILES.find(({ revision }) => revision === own.revision) ?? STOCK;
  const profile: Profile = preset ?? {
    ...own,
    folders: { ...like.folders, ...own.folders },
    buildListLimit: like.buildListLimit,
    maxUnitVersion: checksUnitVersion ? STOCK.maxUnitVersion : undefined,
  };
  return { ...settings, profile, rule: "date" };
}

async function upgradeAllSettings(
  transaction: IDBPTransaction<Schema, StoreNames<Schema>[], "versionchange">,
): Promise<void> {
  const [records, folders] = [transaction.objectStore("records"), transaction.objectStore("folders")];
  const settings = await records.get("settings");
  if (settings) await records.put(upgradeSettings(settings), "settings");
  for (const folder of (await folders.getAll()) as { settings?: object }[])
    if (folder.settings) await folders.put({ ...folder, settings: upgradeSettings(folder.settings) });
}
