// Header, at 0  "HAPI", u32 version, directory end, key, root folder offset
// Folder        u32 entry count, first entry offset
// Entry         u32 name offset, record offset; u8 flags (bit 0: folder)
// File          u32 data offset, unpacked size; u8 method
// Offsets count from byte 0, and everything after the header is ciphered.
import { Cursor } from "../../bytes/cursor.ts";
import type { ByteSource } from "../../bytes/source.ts";
import type { Archive } from "./archive.ts";
import { badDirectory, DirectoryWalk, ROOT, type WalkedFolder } from "./directory-walk.ts";
import { applyCipher } from "./kernel/cipher.ts";
import { LIMITS, requireSize } from "./limits.ts";

export const V1 = { headerSize: 20, folderSize: 8, entrySize: 9, fileSize: 9 } as const;

export async function readDirectoryV1(archive: Archive, header: Cursor, source: ByteSource): Promise<void> {
  const end = header.seek(8).u32();
  const rootOffset = header.seek(16).u32();
  if (end > source.size)
    throw badDirectory(`the directory ends at byte ${end}, but the file has ${source.size} bytes`);
  requireSize(end, LIMITS.directoryBytes, "the directory");

  const bytes = await source.read(0, end);
  applyCipher(bytes.subarray(V1.headerSize), V1.headerSize, archive.key);
  const directory = new Cursor(bytes, "the directory", "bad-directory");
  const walk = new DirectoryWalk(archive, bytes, V1.headerSize, end, V1.entrySize);

  function recordAt(offset: number, size: number, what: string): Cursor {
    if (offset < V1.headerSize) throw badDirectory(`${what} at byte ${offset} lies inside the header`);
    directory.require(offset, size, what);
    return directory.seek(offset);
  }

  function readFolder(offset: number, folder: WalkedFolder): void {
    const count = recordAt(offset, V1.folderSize, "a folder record").u32();
    const first = directory.u32();
    if (count > 0)
      recordAt(first, count * V1.entrySize, `a list of ${count} ${count === 1 ? "entry" : "entries"}`);
    walk.visit(folder, offset, count);

    for (let index = 0; index < count; index++) {
      const nameOffset = directory.seek(first + index * V1.entrySize).u32();
      const record = directory.u32();
      const isFolder = (directory.u8() & 1) === 1;
      if (isFolder) {
        readFolder(record, walk.subfolder(folder, nameOffset));
        continue;
      }
      const { path, names } = walk.nameEntry(folder, nameOffset);
      archive.entries.push({
        archive,
        path,
        names,
        offset: recordAt(record, V1.fileSize, "a file record").u32(),
        size: directory.u32(),
        method: directory.u8(),
      });
    }
  }

  readFolder(rootOffset, ROOT);
}
