import { lazy, OPERATIONS } from "../engine/operation-table.ts";
import { hasChangedOnDisk, openDrops, stage } from "./open-drops.ts";

/** The engine's operations, and those that only a browser needs. */
export const WORKER_OPERATIONS = {
  ...OPERATIONS,
  stage,
  openDrops,
  hasChangedOnDisk,
  /** Like most operations, it waits for every late file. That is all it does. */
  awaitLateFiles: (): void => undefined,
  servedInfo: lazy(() => import("./server-client.ts"), "servedInfo"),
  pathsOfHandle: lazy(() => import("./handle-folder.ts"), "pathsOfHandle"),
  openSide: lazy(() => import("./open-side.ts"), "openSide"),
};
