import type { ByteSink } from "../../bytes/source.ts";
import type { Work } from "../../jobs/work.ts";
import type { GameFile, Method } from "./archive.ts";
import type { TreeFolder } from "./folder-tree.ts";
import { LIMITS, requireSize } from "./limits.ts";
import { TRAILER } from "./trailer.ts";

/** What the writer of either version is given. */
export interface WritePlan {
  root: TreeFolder;
  /** The files whose data is written, in order. */
  files: GameFile[];
  /** The file whose data stands for this one: itself, or an identical one. */
  dataOf: (file: GameFile) => GameFile;
  method: Method;
  smallest: boolean;
  key: number;
  date?: number;
  sink: ByteSink;
  work: Work;
  /** The writer shows it every file's plain bytes, in order, for the comparison afterwards. */
  witness: (index: number, bytes: Uint8Array) => void;
}

/** Refuses an archive whose offsets would no longer fit their fields. */
export function requireRoom(length: number): void {
  requireSize(length + TRAILER.length, LIMITS.archiveBytes, "the archive");
}
