import { getSystemErrorMap } from "node:util";
import { HpiError, type ErrorCode, type ErrorPlace } from "../bytes/error.ts";

export function systemCodeOf(error: unknown): string | undefined {
  return (error as NodeJS.ErrnoException | undefined)?.code;
}

/** The system's own words, such as "no space left on device". Anything else is thrown on. */
export function causeOf(error: unknown): string {
  const { errno } = error as NodeJS.ErrnoException;
  const words = errno === undefined ? undefined : getSystemErrorMap().get(errno)?.[1];
  if (words === undefined) throw error;
  return words;
}

export function readFailure(error: unknown, place?: ErrorPlace): HpiError {
  const code: ErrorCode = systemCodeOf(error) === "ENOENT" ? "not-found" : "unreadable";
  return new HpiError(code, `it could not be read (${causeOf(error)})`, place);
}

export function writeFailure(error: unknown, path: string): HpiError {
  return new HpiError("write-failed", `it could not be written (${causeOf(error)})`, { path });
}
