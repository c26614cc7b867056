import { closeSync, existsSync, fstatSync, openSync, readSync, statSync, type Stats } from "node:fs";
import { HpiError } from "../bytes/error.ts";
import { allocate } from "../bytes/release.ts";
import { boundedSource, sourceChanged, type Bytes, type ByteSource } from "../bytes/source.ts";
import { realPath } from "./disk-paths.ts";
import { causeOf, readFailure, systemCodeOf } from "./system-errors.ts";

/** Linux reads no more than this in one call. */
const MAX_READ_BYTES = 2 ** 30;
/** Opening a file takes about as long as reading this much of it into new memory. */
const READ_COST = 32 * 1024;

/** What is at a path that the user gave, following links. */
export function statOf(path: string): Stats {
  try {
    return statSync(path);
  } catch (error) {
    throw readFailure(error, { source: path });
  }
}

/** Where those of the sources that are files lie on the disk. */
export function realPathsOf(sources: readonly ByteSource[]): Set<string> {
  return new Set(
    sources.flatMap((source) =>
      source instanceof FileSource && existsSync(source.path) ? realPath(source.path) : [],
    ),
  );
}

/**
 * Each read opens the file anew, so thousands of archives hold no descriptor and nothing needs closing.
 * It blocks, because a trip through Node's thread pool costs more than reading a small file.
 */
export class FileSource implements ByteSource {
  readonly size: number;
  readonly readCost = READ_COST;
  private readonly ino: number;
  private readonly mtimeMs: number;

  constructor(
    readonly path: string,
    opened: Stats,
  ) {
    ({ size: this.size, ino: this.ino, mtimeMs: this.mtimeMs } = opened);
  }

  read(offset: number, length: number): Promise<Bytes> {
    return boundedSource(this.size, () => Promise.resolve(this.readNow(offset, length))).read(offset, length);
  }

  /** Whether both are the same file, with no change between them. */
  isSameAs(other: ByteSource): boolean {
    return other instanceof FileSource && this.isStill(other.size, other.ino, other.mtimeMs);
  }

  private isStill(size: number, ino: number, mtimeMs: number): boolean {
    return size === this.size && ino === this.ino && mtimeMs === this.mtimeMs;
  }

  readNow(offset: number, length: number): Bytes {
    let descriptor: number | undefined;
    try {
      descriptor = openSync(this.path, "r");
      const bytes = allocate(length);
      for (let done = 0, count; done < length; done += count) {
        count = readSync(descriptor, bytes, done, Math.min(length - done, MAX_READ_BYTES), offset + done);
        if (count === 0) throw sourceChanged();
      }
      const { ino, size, mtimeMs } = fstatSync(descriptor);
      if (!this.isStill(size, ino, mtimeMs)) throw sourceChanged();
      return bytes;
    } catch (error) {
      if (systemCodeOf(error) === "ENOENT") throw sourceChanged();
      throw new HpiError("unreadable", `it could not be read (${causeOf(error)})`);
    } finally {
      if (descriptor !== undefined) closeSync(descriptor);
    }
  }
}
