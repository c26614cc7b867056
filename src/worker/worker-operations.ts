import { lazy, OPERATIONS } from "../engine/operation-table.ts";
import { hasChangedOnDisk, openDrops, stage } from "./open-drops.ts";

/** The engine's operations, and those that only a browser needs. */
export const WORKER_OPERATIONS = {
  ...OPERATIONS,
  stage,
  openDrops,
  hasChangedOnDisk,
  servedInfo: lazy(() => import("./served-folder.ts"), "servedInfo"),
  pathsOfHandle: lazy(() => import("./handle-folder.ts"), "pathsOfHandle"),
  openSide: lazy(() => import("./open-side.ts"), "openSide"),
};
