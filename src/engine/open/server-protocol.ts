// What `serve FOLDER` and its page say to each other. docs/reference/managed-folder.md lists the routes.
import type { ErrorCode } from "../../bytes/error.ts";
import type { Settings } from "../../layering/settings.ts";

export const ROUTES = {
  info: "/folder",
  listing: "/folder/listing",
  file: "/folder/file",
  ranges: "/folder/ranges",
  newFile: "/folder/new-file",
  step: "/folder/step",
  recovery: "/folder/recovery",
} as const;

export interface ServedInfo {
  /** The same for the same folder in every run. It does not give away where that is. */
  id: string;
  name: string;
  canWrite: boolean;
  /** Those that the command was given. */
  settings: Partial<Settings>;
}

export type ListedFile = [path: string, size: number, date: number, stamp: string];

export interface ServedListing {
  files: ListedFile[];
  disc: ListedFile[];
  /** What is left out and why, in sentences. */
  notices: string[];
}

/** `id` is the file's `inputId`. */
export type ServedRange = [id: string, stamp: string, offset: number, length: number];

export interface ServedFailure {
  code: ErrorCode;
  reason: string;
  path?: string;
}
