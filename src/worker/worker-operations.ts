import { lazy, OPERATIONS } from "../engine/operation-table.ts";
import { openDrops, stage } from "./open-drops.ts";

/** The engine's operations, and those that only a browser needs. */
export const WORKER_OPERATIONS = {
  ...OPERATIONS,
  stage,
  openDrops,
  openSide: lazy(() => import("./open-side.ts"), "openSide"),
};
