// The engine's error class, with no more of it in the published types than the manual promises.
import { HpiError as EngineError } from "../bytes/error.ts";

/** What bad input rejects with. Its `message` names the file and the cause. */
export interface HpiError extends Error {
  /** Such as "damaged" or "not-found". */
  readonly code: string;
  /** The archive or folder. */
  readonly source?: string;
  /** The file inside it. */
  readonly path?: string;
}

/** For `instanceof`. */
export const HpiError: abstract new (...parts: never[]) => HpiError = EngineError;
