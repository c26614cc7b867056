// What the user chose and did. Whatever follows from that is derived, or asked of the worker.
import type { Grouping } from "../../check/report.ts";
import {
  draftFor,
  NO_DRAFTS,
  standingDrafts,
  titleOfDraft,
  type DraftList,
  type FolderName,
  type ListedDraft,
} from "../../draft/draft-list.ts";
import type { Draft } from "../../draft/draft.ts";
import type { FolderRequest } from "../../engine/files/tree.ts";
import type { Overlays } from "../../engine/previews/map-previews.ts";
import type { EditRequest } from "../../engine/table/table-edits.ts";
import type { Progress } from "../../jobs/job.ts";
import type { FolderAccess } from "../../worker/live-folder.ts";
import type { KeptPalette, KnownFolder, Records } from "../bridge/platform.ts";
import { newFolder, type Folder } from "./folder.ts";

export interface State {
  folder: Folder;
  /** The latest first. */
  knownFolders: (KnownFolder & { isStored?: boolean })[];
  /** The folder that this page's address opens. */
  served?: FolderAccess & { kind: "served" };
  /** Every draft with its undo steps. The worker is given the one that is mounted. */
  drafts: DraftList;
  draftStorage: "loading" | "other-tab" | "saved" | "saving" | "failed" | "unreadable";
  /** Text has been typed that no command has yet. */
  isTyping: boolean;
  /** The user's work that is in no draft yet. So it outlasts its folder, and shows only there. */
  typedScripts: TypedScript[];
  waitingEdits: WaitingEdit[];
  /** These hold in every folder. */
  preferences: {
    palette?: KeptPalette;
    tables: Records["table"];
    grouping: Grouping;
    mapLayers: Overlays & { starts: boolean };
    folderSort: FolderRequest["sort"];
    /** Until the user chooses, a folder of art gets the grid. */
    prefersGrid?: boolean;
  };
  jobs: Job[];
  messages: Message[];
  /** Rises whenever the worker would answer otherwise. */
  revision: number;
  /** Rises whenever more hidden copies have been compared with their winners. */
  comparisons: number;
}

/** What was typed for a COB, with the comments and mistakes that a COB cannot hold. */
export interface TypedScript {
  path: string;
  folder?: FolderName;
  /** Text that has never compiled starts no draft, so it may have none. */
  draftId?: string;
  text: string;
  /** How the COB decompiled when the text last compiled. */
  decompiled: string;
  /** Absent until that is known. */
  compiles?: boolean;
}

/** What was typed or pasted into the table, and needs a review. A kind's typed cells are one, and each paste is another. */
export interface WaitingEdit {
  id: string;
  folder?: FolderName;
  request: Extract<EditRequest, { by: "typing" | "paste" }>;
}

export interface Job {
  id: number;
  /** With one, it is shown with its progress and a Cancel button. */
  title?: string;
  /** A second command with this key is dropped while this one is under way. */
  key?: string;
  /** "open" adds to what is open, and "replace" may lead to another folder. */
  kind?: "draft" | "open" | "replace";
  progress?: Progress;
  cancel: () => void;
}

export interface Message {
  id: number;
  tone: "info" | "warning" | "error";
  text: string;
  details?: string[];
  actions?: { label: string; run: () => unknown }[];
  /** A new message takes the place of an old one on the same topic, unless that is an error. */
  topic?: string;
  /** Whether its cause is still there. It goes as soon as that is not so. */
  holds?: (state: State) => boolean;
  /** Any other goes with the open folder. */
  outlastsFolder?: boolean;
}

export function firstState(): State {
  return {
    folder: newFolder(),
    knownFolders: [],
    drafts: NO_DRAFTS,
    draftStorage: "loading",
    isTyping: false,
    typedScripts: [],
    waitingEdits: [],
    preferences: {
      tables: {},
      grouping: "archive",
      mapLayers: { heights: false, water: false, features: true, starts: true },
      folderSort: { by: "name", descending: false },
    },
    jobs: [],
    messages: [],
    revision: 0,
    comparisons: 0,
  };
}

/** The draft of the open folder, which may be one that was just discarded. */
export function shownDraft({ drafts, folder }: State): ListedDraft | undefined {
  return draftFor(drafts, folder.identity?.id);
}

export function draftOf(state: State): Draft | undefined {
  return shownDraft(state)?.draft;
}

export function draftTitleOf(state: State): string {
  const listed = shownDraft(state);
  return listed ? titleOfDraft(listed) : "";
}

export function isChangingDraft({ isTyping, jobs }: State): boolean {
  return isTyping || jobs.some(({ kind }) => kind === "draft");
}

/** Whether it belongs to the open folder. */
export function isHere(state: State, { folder }: { folder?: FolderName }): boolean {
  return folder?.id === state.folder.identity?.id;
}

/** Whether closing the page would lose something. */
export function hasUnstoredWork(state: State): boolean {
  return (
    isChangingDraft(state) ||
    state.draftStorage === "saving" ||
    (state.draftStorage === "failed" && standingDrafts(state.drafts).length > 0) ||
    state.waitingEdits.length > 0 ||
    state.typedScripts.some(({ compiles }) => !compiles)
  );
}
