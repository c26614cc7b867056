export type ErrorCode =
  | "unreadable"
  | "source-changed"
  | "saved-game"
  | "not-an-archive"
  | "version"
  | "bad-directory"
  | "damaged"
  | "unsupported"
  | "limit"
  | "bad-name"
  | "not-found"
  | "bad-option"
  | "write-failed"
  | "cancelled";

/** Where a failure happened: an archive or folder, and a path inside it. */
export interface ErrorPlace {
  source?: string;
  path?: string;
}

/** The one error that bad input may cause. Anything else that is thrown is a bug. */
export class HpiError extends Error {
  override readonly name = "HpiError";
  readonly code: ErrorCode;
  /** The cause alone; `message` puts the source and the path before it. */
  readonly reason: string;
  readonly source?: string;
  readonly path?: string;

  constructor(code: ErrorCode, reason: string, { source, path }: ErrorPlace = {}) {
    super([source, path, reason].filter(Boolean).join(": "));
    this.code = code;
    this.reason = reason;
    this.source = source;
    this.path = path;
  }

  /** The same error, with whatever it did not know of its place filled in. */
  at({ source, path }: ErrorPlace): HpiError {
    return new HpiError(this.code, this.reason, { source: this.source ?? source, path: this.path ?? path });
  }
}

/** For `catch` blocks that handle bad input: bugs and cancellations are thrown on. */
export function asBadInput(error: unknown): HpiError {
  if (error instanceof HpiError && error.code !== "cancelled") return error;
  throw error;
}

/** Runs `step`, and has any bad input that it meets name this place. */
export async function withPlaceInErrors<T>(place: ErrorPlace, step: () => T | Promise<T>): Promise<T> {
  try {
    return await step();
  } catch (error) {
    throw asBadInput(error).at(place);
  }
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

/** For what can be done without: undefined where its input is bad. */
export async function ignoringBadInput<T>(attempt: () => T | Promise<T>): Promise<T | undefined> {
  try {
    return await attempt();
  } catch (error) {
    asBadInput(error);
    return undefined;
  }
}
