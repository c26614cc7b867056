// Holds what the user chose. Whatever follows from that is asked of the worker, so no list goes stale.
import { create } from "zustand";
import { shallow } from "zustand/shallow";
import { NO_DRAFT, type DraftHistory } from "../../draft/draft-history.ts";
import type { Draft } from "../../draft/draft.ts";
import type { FileFilter } from "../../engine/files/file-filter.ts";
import type { TextQuery } from "../../engine/search/line-matcher.ts";
import type { FormatMismatch } from "../../engine/draft/format-mismatch.ts";
import type { PictureImport } from "../../engine/art/picture-import.ts";
import type { Scope } from "../../engine/files/scope.ts";
import type { SelectionStep } from "../../engine/files/selection.ts";
import type { DropOptions } from "../../engine/open/unpack-inputs.ts";
import type { CopyView } from "../../engine/views.ts";
import type { CopyRef } from "../../engine/workspace.ts";
import type { Destination } from "../../export/stored-order.ts";
import type { DefinitionKind } from "../../game/definition-files.ts";
import type { Progress } from "../../jobs/job.ts";
import type { Alternative } from "../../layering/mod-archives.ts";
import { DEFAULT_SETTINGS, type Settings } from "../../layering/settings.ts";
import { NO_WHAT_IFS, type WhatIfs } from "../../layering/what-ifs.ts";
import type { DroppedFile } from "../../worker/dropped-file.ts";
import type { OpenedSide } from "../../worker/open-side.ts";
import type { CallOptions } from "../bridge/client.ts";
import type { FolderName } from "../../draft/draft-list.ts";
import type { FolderChange } from "../../engine/manage/managing.ts";
import type { FolderAccess } from "../../worker/live-folder.ts";

export type ViewName = "files" | "archives" | "definitions" | "search" | "check" | "compare" | "draft";

/** Kept so that a new worker can be given it again. */
export interface Drop extends DropOptions {
  id: number;
  title: string;
  alternatives: Alternative[];
  /** None where it has `access`. */
  files: DroppedFile[];
  access?: FolderAccess;
  /** Of a dropped folder, where the browser gives one. It only tells which folder this is. */
  handle?: FileSystemDirectoryHandle;
  /** Set once it has been the game folder. */
  folder?: FolderName;
  isExample?: boolean;
  /** Lists it again as it is on disk now, where the browser allows that. */
  reread?: (options: CallOptions) => Promise<DroppedFile[]>;
}

/** A file from outside and what it is to become. One of the wrong format can also be kept as it is. */
export type Import = Pick<PictureImport, "id" | "path" | "ref" | "from" | "place"> &
  Partial<Pick<FormatMismatch, "ownPath" | "why" | "becomes">> & {
    /** The id of the draft's file that it is, where that is being renamed. */
    renaming?: string;
  };

export interface Notice {
  id: number;
  tone: "info" | "warning" | "error";
  text: string;
  details?: string[];
  actions?: { label: string; run: () => void }[];
  /** A new notice takes the place of an old one on the same topic, unless that is an error. */
  topic?: string;
  /** Whether its cause is still there. It goes as soon as that is not so. */
  holds?: (state: State) => boolean;
}

export interface RunningJob {
  id: number;
  title: string;
  progress?: Progress;
  cancel: () => void;
}

/** What the middle pane shows in place of the selected file's winner. */
export type Focus =
  | { kind: "copy"; ref: CopyRef; line?: number }
  | { kind: "compare"; copies: [CopyView, CopyView] }
  | { kind: "edit"; copy: CopyView };

/** A step of the selection. One of a single row has that row's path as it is spelt. */
export interface Selected extends SelectionStep {
  path?: string;
}

export interface Browsing {
  filter: FileFilter;
  /** Folder keys, the most recently opened last. */
  openFolders: string[];
  offsets: Record<string, number>;
  selection: Selected[];
  focus?: Focus;
  chosenSource?: string;
  comparedSource?: string;
  /** What Archives shows beside the list, in place of the chosen source. */
  archivesPane?: "sets" | "history";
  chosenDefinition?: { kind: DefinitionKind; name: string };
  definitionKind: DefinitionKind;
  textSearch: TextQuery & { fileQuery?: string };
}

export interface State extends Browsing {
  view: ViewName;
  drops: Drop[];
  /** The first of `drops`, as it is known from one visit to the next. */
  folder?: FolderName;
  nested: CopyRef[];
  /** Opened only to be compared. */
  sides: (Pick<Drop, "id" | "files"> & Omit<OpenedSide, "messages">)[];
  settings: Settings;
  whatIfs: WhatIfs;
  /** A copy of the worker's, kept by its events, so that a dead worker loses nothing. */
  draftHistory: DraftHistory;
  /** That of `draftHistory`. */
  draft?: Draft;
  /** The folder of the draft that files from the disk go into, as typed. */
  draftFolder: string;
  /** Rises whenever the workspace changes. */
  revision: number;
  /** Rises whenever more hidden copies have been compared with their winners. */
  comparisons: number;
  exporting?: { scope?: Scope; destination?: Destination };
  /** The change to the game folder whose plan is on screen. */
  planned?: FolderChange;
  /** Files from outside that wait to be converted, the first on screen. */
  importing?: Import[];
  /** The unit that is being cloned. */
  cloning?: string;
  /** A change to the open folder has been left half made. */
  isInterrupted?: boolean;
  jobs: RunningJob[];
  notices: Notice[];
}

export const INITIAL_BROWSING: Browsing = {
  filter: { query: "", show: "all" },
  openFolders: [],
  offsets: {},
  selection: [],
  focus: undefined,
  chosenSource: undefined,
  comparedSource: undefined,
  archivesPane: undefined,
  chosenDefinition: undefined,
  definitionKind: "unit",
  textSearch: { text: "" },
};

export const useStore = create<State>(() => ({
  ...INITIAL_BROWSING,
  view: "files",
  drops: [],
  nested: [],
  sides: [],
  settings: DEFAULT_SETTINGS,
  whatIfs: NO_WHAT_IFS,
  draftHistory: NO_DRAFT,
  draftFolder: "",
  revision: 0,
  comparisons: 0,
  jobs: [],
  notices: [],
}));

export const { getState, setState } = useStore;

export function workspaceChanged(changes: Partial<State> = {}): void {
  setState(({ revision }) => ({ ...changes, revision: revision + 1 }));
}

/** Whether other files are open, rather than the same folder as it has changed on disk. */
export function hasOtherDrops(state: State, before: State): boolean {
  return !shallow(state.drops, before.drops);
}
