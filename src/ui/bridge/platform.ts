// All that the model needs from outside. browser.ts gives the real ones, and tests give their own.
import type { KnownFinding } from "../../check/known-findings.ts";
import type { DraftList, FolderName } from "../../draft/draft-list.ts";
import type { Progress } from "../../jobs/job.ts";
import type { Settings } from "../../layering/settings.ts";
import type { WhatIfs } from "../../layering/what-ifs.ts";
import type { Sort } from "../../table/table.ts";
import type { OperationName, Outcome } from "../../worker/protocol.ts";

export interface Platform {
  startWorker: StartWorker;
  storage: PageStorage;
  history: PageHistory;
  /** The key in the page's address, by which a server hands over its folder. */
  servedKey?: string;
  download: (blob: Blob, name: string) => void;
}

export interface EngineWorker {
  call(name: OperationName, params: unknown, jobId: number): Promise<Outcome>;
  cancel(jobId: number): void;
}

export type StartWorker = (listeners: {
  onProgress: (jobId: number, progress: Progress) => void;
  onDeath: () => void;
}) => EngineWorker;

/** docs/storage.md has the schema. */
export interface PageStorage {
  load<N extends keyof Records>(name: N): Promise<Records[N] | undefined>;
  /** Undefined removes it. */
  save<N extends keyof Records>(name: N, value: Records[N] | undefined): Promise<void>;
  loadFolders(): Promise<KnownFolder[]>;
  /** Undefined removes it. */
  saveFolder(id: string, folder: KnownFolder | undefined): Promise<void>;
  loadDrafts(): Promise<StoredDrafts>;
  saveDrafts(list: DraftList): Promise<void>;
  /** Calls `onChange` when another tab has stored the drafts, and when it has closed and left them to this one. */
  lockDrafts(onChange: (lock: DraftLock) => void): Promise<DraftLock>;
  /** Asks the browser not to clear the storage when the disk runs low. */
  persist(): void;
}

export type DraftLock = "held" | "other-tab" | "denied";

export interface StoredDrafts {
  /** With the drafts and the files that can be read. */
  list: DraftList;
  /** The other files, each with its draft. */
  lost: string[];
  isDamaged: boolean;
}

export interface Records {
  /** For a folder that has none of its own. */
  settings: Partial<Settings>;
  palette: KeptPalette;
  /** By game and kind, as in "ta:unit". Only format 2 has a `filter` here. */
  table: Partial<Record<string, TableLayout & { filter?: string }>>;
}

/** For folders that have no palette: one that the user chose, or else that of an earlier folder. */
export interface KeptPalette {
  /** Where it came from. */
  name: string;
  colours: number[];
  isChosen: boolean;
}

export interface TableLayout {
  /** Absent for the default ones. */
  columns?: string[];
  sort?: Sort;
  chart?: { x?: string; y?: string; isLog?: boolean };
}

export interface KnownFolder extends FolderName {
  /** As it was when the folder was last open. */
  signature: string;
  /** Unix milliseconds. */
  opened: number;
  servedId?: string;
  handle?: FileSystemDirectoryHandle;
  /** The paths that a drop has, and the handle does not show. */
  hidden?: string[];
  /** The browser gave no handle for it. */
  isRefused?: boolean;
  settings?: Settings;
  whatIfs?: WhatIfs;
  dismissed?: KnownFinding[];
  /** By game and kind. */
  tableFilters?: Partial<Record<string, string>>;
}

export interface PageHistory {
  push(id: number, address: string): void;
  replace(id: number, address: string): void;
  /** For Back and Forward. An address that the user typed has no id. */
  onMove(listener: (id?: number) => void): void;
  setTitle(title: string): void;
  /** What `keepVisit` was given at this address, before the page was reloaded. */
  lastVisit?: object;
  keepVisit(visit: object | undefined): void;
}
