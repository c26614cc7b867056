import { V1 } from "../../formats/hapi/directory-v1.ts";
import { leadingDirectorySize } from "../../formats/hapi/open-archive.ts";
import { TRAILER } from "../../formats/hapi/trailer.ts";
import { inputId, type InputFile } from "../../layering/open-sources.ts";
import { hasArchiveExtension } from "../../layering/source.ts";
import { FileSource } from "../../node/file-source.ts";

/** A larger directory is worth a request of its own. */
const MAX_DIRECTORY_BYTES = 128 * 1024;
const MAX_KEPT_BYTES = 32 * 1024 * 1024;

/**
 * Both ends of each archive, its directory and its trailer, which are all that the page needs to open it.
 * A file is read only when it is new or has changed since the last listing.
 */
export class ArchiveEnds {
  private kept = new Map<string, Uint8Array>();

  /** Gives where the directory ends, for each archive that is kept. */
  update(files: readonly InputFile[]): Map<InputFile, number> {
    const before = this.kept;
    this.kept = new Map();
    const directoryEnds = new Map<InputFile, number>();
    let total = 0;
    for (const file of files) {
      const { path, size, stamp = "", source } = file;
      if (total > MAX_KEPT_BYTES) break;
      if (!hasArchiveExtension(path) || !(source instanceof FileSource)) continue;
      const version = `${inputId(file)}:${size}:${stamp}:${source.ctimeMs}`;
      const ends = before.get(version) ?? readEnds(source);
      this.kept.set(version, ends);
      total += ends.length;
      if (ends.length > 0) directoryEnds.set(file, ends.length - TRAILER.length);
    }
    return directoryEnds;
  }

  /** One after another, in the order of the last update. */
  joined(): Uint8Array {
    return Buffer.concat([...this.kept.values()]);
  }
}

/** Empty where the page is to read the file by range. It then meets any fault itself, and reports it. */
function readEnds(source: FileSource): Uint8Array {
  try {
    const header = new Uint8Array(V1.headerSize);
    source.fill([{ offset: 0, bytes: header }]);
    const [end, trailerStart] = [leadingDirectorySize(header), source.size - TRAILER.length];
    if (end < V1.headerSize || end > Math.min(trailerStart, MAX_DIRECTORY_BYTES)) return new Uint8Array();
    const ends = new Uint8Array(end + TRAILER.length);
    source.fill([
      { offset: 0, bytes: ends.subarray(0, end) },
      { offset: trailerStart, bytes: ends.subarray(end) },
    ]);
    return ends;
  } catch {
    return new Uint8Array();
  }
}
