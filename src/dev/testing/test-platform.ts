// What the page's model needs of a browser, for Node: the real engine on this thread, and storage in memory.
import { setImmediate as nextTask } from "node:timers/promises";
import { asBadInput } from "../../bytes/error.ts";
import { groupBy } from "../../collections/collections.ts";
import { NO_DRAFT } from "../../draft/draft-history.ts";
import { NO_DRAFTS, type DraftList } from "../../draft/draft-list.ts";
import type { Operation } from "../../engine/operation-table.ts";
import { Workspace } from "../../engine/workspace.ts";
import { INLINE_WORK } from "../../formats/hapi/runner.ts";
import { createJob } from "../../jobs/create-job.ts";
import { ResultCache } from "../../jobs/result-cache.ts";
import type {
  DraftLock,
  KnownFolder,
  PageHistory,
  PageStorage,
  Records,
  StartWorker,
} from "../../ui/bridge/platform.ts";
import type { OperationName, Outcome } from "../../worker/protocol.ts";
import { WORKER_OPERATIONS } from "../../worker/worker-operations.ts";

// The worker's code asks it which browser this is.
(globalThis as { navigator?: object }).navigator ??= {};

/** Lets a test see the calls, hold some back, and kill the worker. */
export class TestWorker {
  readonly held = new Map<string, Promise<void>>();
  onProgress?: (label: string) => void;
  callsUnderWay = 0;
  kill = () => {};

  /** Calls of this operation wait until the function that this gives is called. */
  hold(name: OperationName) {
    let release = () => {};
    this.held.set(name, new Promise((resolve) => (release = resolve)));
    return release;
  }

  readonly start: StartWorker = ({ onProgress, onDeath }) => {
    const [workspace, cache, running] = [new Workspace(), new ResultCache(), new Set<number>()];
    this.kill = onDeath;
    return {
      cancel: (jobId) => void running.delete(jobId),
      call: async (name, params, jobId) => {
        running.add(jobId);
        this.callsUnderWay++;
        await nextTask(this.held.get(name));
        const job = createJob({
          onProgress: (progress) => {
            onProgress(jobId, progress);
            this.onProgress?.(progress.label);
          },
          isCancelled: () => !running.has(jobId),
          nextTask,
        });
        const outcome: Partial<Outcome> = {};
        try {
          const operation: Operation = WORKER_OPERATIONS[name];
          outcome.value = await operation(workspace, params as never, { ...INLINE_WORK, job, cache });
        } catch (error) {
          const { code, reason, source, path } = asBadInput(error);
          outcome.failure = { code, reason, source, path };
        } finally {
          this.callsUnderWay--;
        }
        return { ...outcome, draftEvents: workspace.drafts.takeEvents() };
      },
    };
  };
}

export class MemoryStorage implements PageStorage {
  records: Partial<Records> = {};
  readonly folders = new Map<string, KnownFolder>();
  drafts = NO_DRAFTS;
  lock: DraftLock = "held";
  /** What storing the drafts fails with. */
  failure?: Error;
  onLockChange: (lock: DraftLock) => void = () => {};

  load = <N extends keyof Records>(name: N) => Promise.resolve(this.records[name]);
  save = <N extends keyof Records>(name: N, value?: Records[N]) => {
    this.records[name] = value;
    return nextTask();
  };
  loadFolders = () => Promise.resolve([...this.folders.values()]);
  saveFolder = (id: string, folder?: KnownFolder) => {
    if (folder) this.folders.set(id, folder);
    else this.folders.delete(id);
    return nextTask();
  };
  loadDrafts = () => Promise.resolve({ list: this.drafts, lost: [], isDamaged: false });
  persist() {}

  saveDrafts({ drafts, mounted }: DraftList) {
    if (this.failure) return Promise.reject(this.failure);
    const standing = drafts.filter(({ draft }) => draft).map((each) => ({ ...each, ...NO_DRAFT }));
    this.drafts = { drafts: standing, mounted: { ...mounted, "": undefined } };
    return Promise.resolve();
  }

  lockDrafts(onChange: (lock: DraftLock) => void) {
    this.onLockChange = onChange;
    return Promise.resolve(this.lock);
  }
}

export class MemoryHistory implements PageHistory {
  private entries: { id?: number; address: string }[] = [{ address: "" }];
  private index = 0;
  private listener: (id?: number) => void = () => {};
  title = "";
  lastVisit?: object;

  push(id: number, address: string) {
    this.entries = [...this.entries.slice(0, ++this.index), { id, address }];
  }
  replace(id: number, address: string) {
    this.entries[this.index] = { id, address };
  }
  onMove(listener: (id?: number) => void) {
    this.listener = listener;
  }
  setTitle(title: string) {
    this.title = title;
  }
  keepVisit(visit?: object) {
    this.lastVisit = visit && (JSON.parse(JSON.stringify({ ...visit, isSameAddress: true })) as object);
  }
  async back() {
    await nextTask();
    this.listener(this.entries[--this.index].id);
    await nextTask();
  }
}

/** As Chromium gives one for a folder that holds these files. Two are the same entry only if they are one object. */
export function handleOf(name: string, files: { path: string; file?: File }[]): FileSystemDirectoryHandle {
  const inside = files.map(({ path, file }) => ({ path: path.slice(path.indexOf("/") + 1), file }));
  const handle = {
    kind: "directory",
    name,
    isSameEntry: (other: unknown) => Promise.resolve(other === handle),
    queryPermission: () => Promise.resolve("granted"),
    requestPermission: () => Promise.resolve("granted"),
    values: () =>
      [...groupBy(inside, ({ path }) => path.split("/")[0])].map(([child, all]) =>
        all[0].path === child
          ? { kind: "file", name: child, getFile: () => Promise.resolve(all[0].file) }
          : handleOf(child, all),
      ),
  };
  return handle as unknown as FileSystemDirectoryHandle;
}
