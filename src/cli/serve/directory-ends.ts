import { V1 } from "../../formats/hapi/directory-v1.ts";
import { leadingDirectorySize } from "../../formats/hapi/open-archive.ts";
import type { InputFile } from "../../layering/open-sources.ts";
import { hasArchiveExtension } from "../../layering/source.ts";
import { FileSource } from "../../node/file-source.ts";

/**
 * Where each archive's directory ends, which saves the page a second read of it. 0 where that is not known.
 * A file is opened only when it is new or has changed since the last listing.
 */
export class DirectoryEnds {
  private known = new Map<string, number>();

  of(files: readonly InputFile[]): Map<InputFile, number> {
    const before = this.known;
    this.known = new Map();
    const ends = new Map<InputFile, number>();
    for (const file of files) {
      const { path, size, stamp = "", source } = file;
      if (!hasArchiveExtension(path) || !(source instanceof FileSource)) continue;
      const version = `${size}:${stamp}`;
      const end = before.get(version) ?? readDirectoryEnd(source);
      this.known.set(version, end);
      ends.set(file, end);
    }
    return ends;
  }
}

function readDirectoryEnd(source: FileSource): number {
  const bytes = new Uint8Array(V1.headerSize);
  try {
    source.fill([{ offset: 0, bytes }]);
  } catch {
    // The page meets the same fault when it reads the file, and reports it.
    return 0;
  }
  return leadingDirectorySize(bytes);
}
