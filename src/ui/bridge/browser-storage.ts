import { database } from "./database.ts";
import type { DraftLock, KnownFolder, PageStorage } from "./platform.ts";
import { loadDrafts, storeDrafts } from "./stored-drafts.ts";

const LOCK = "hpi-explorer-draft";

export function browserStorage(): PageStorage {
  const otherTabs = new BroadcastChannel(LOCK);
  return {
    load: async (name) => (await (await database()).get("records", name)) as never,
    async save(name, value) {
      const db = await database();
      await (value ? db.put("records", value, name) : db.delete("records", name));
    },
    loadFolders: async () => (await (await database()).getAll("folders")) as KnownFolder[],
    async saveFolder(id, folder) {
      const db = await database();
      await (folder ? db.put("folders", folder) : db.delete("folders", id));
    },
    loadDrafts,
    saveDrafts: (list) => storeDrafts(list).then(() => otherTabs.postMessage(null)),
    lockDrafts: (onChange) =>
      new Promise<DraftLock>((resolve, reject) => {
        function hold(report: (lock: DraftLock) => void): Promise<never> {
          otherTabs.onmessage = null;
          report("held");
          return new Promise(() => undefined);
        }
        otherTabs.onmessage = () => onChange("other-tab");
        navigator.locks
          .request(LOCK, { ifAvailable: true }, (lock) => (lock ? hold(resolve) : resolve("other-tab")))
          .then(() => navigator.locks.request(LOCK, () => hold(onChange)))
          .catch(reject);
      }).catch(() => "denied"),
    // Pages on plain http have no storage manager.
    persist: () => void (navigator as Partial<Navigator>).storage?.persist().catch(() => undefined),
  };
}
