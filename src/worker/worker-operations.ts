import { OPERATIONS } from "../engine/operation-table.ts";
import { openStaged, stage } from "./open-drop.ts";

/** The engine's operations, and those that only a browser needs. */
export const WORKER_OPERATIONS = { ...OPERATIONS, stage, openStaged };
