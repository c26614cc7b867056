// Header, at 0  "HAPI", u32 version, directory offset and length, names offset and length,
//               first data offset, signature offset
// Folder        u32 name, first subfolder, subfolder count, first file, file count
// File          u32 name, data offset, unpacked size, packed size (0: stored), date, checksum
// Names point into the unpacked name block, and records into the unpacked directory block.
import { Cursor } from "../../bytes/cursor.ts";
import { asBadInput } from "../../bytes/error.ts";
import type { Bytes, ByteSource } from "../../bytes/source.ts";
import { decodeText } from "../../bytes/text.ts";
import { METHODS, type Archive } from "./archive.ts";
import { badDirectory, DirectoryWalk, ROOT, type WalkedFolder } from "./directory-walk.ts";
import { CHUNK } from "./kernel/chunk-layout.ts";
import { unpackBatch } from "./kernel/unpack.ts";
import { LIMITS, requirePlausibleSize, requireSize } from "./limits.ts";

export const V2 = { headerSize: 32, folderSize: 20, fileSize: 24 } as const;

export async function readDirectoryV2(archive: Archive, header: Cursor, source: ByteSource): Promise<void> {
  header.require(0, V2.headerSize, "the header");
  header.seek(8);
  const [records, nameBlock] = await Promise.all([
    readBlock(source, header.u32(), header.u32(), "the directory"),
    readBlock(source, header.u32(), header.u32(), "the name block"),
  ]);
  const directory = new Cursor(records, "the directory", "bad-directory");
  const walk = new DirectoryWalk(archive, nameBlock, 0, records.length, V2.folderSize);

  function readFolder(offset: number, folder: WalkedFolder): void {
    const firstFolder = directory.seek(offset + 4).u32();
    const folderCount = directory.u32();
    const firstFile = directory.u32();
    const fileCount = directory.u32();
    if (folderCount > 0) directory.require(firstFolder, folderCount * V2.folderSize, "a list of folders");
    if (fileCount > 0) directory.require(firstFile, fileCount * V2.fileSize, "a list of files");
    walk.visit(folder, offset, folderCount + fileCount);

    for (let index = 0; index < fileCount; index++) {
      const nameOffset = directory.seek(firstFile + index * V2.fileSize).u32();
      const [dataOffset, size, packedSize] = [directory.u32(), directory.u32(), directory.u32()];
      const { path, names } = walk.nameEntry(folder, nameOffset);
      archive.entries.push({
        archive,
        path,
        names,
        offset: dataOffset,
        size,
        method: METHODS.indexOf(packedSize === 0 ? "stored" : "zlib"),
        packedSize,
        date: directory.u32(),
        checksum: directory.u32(),
      });
    }
    for (let index = 0; index < folderCount; index++) {
      const record = firstFolder + index * V2.folderSize;
      readFolder(record, walk.subfolder(folder, directory.seek(record).u32()));
    }
  }

  readFolder(0, ROOT);
}

/** A block is one chunk if it begins like one, and raw otherwise. */
async function readBlock(source: ByteSource, offset: number, length: number, what: string): Promise<Bytes> {
  if (offset + length > source.size) throw badDirectory(`${what} reaches past the end of the file`);
  requireSize(length, LIMITS.directoryBytes, what);
  const input = await source.read(offset, length);
  if (decodeText(input.subarray(0, 4)) !== "SQSH") return input;

  const unpackedLength = new Cursor(input, what, "bad-directory").seek(CHUNK.unpackedLength).u32();
  requireSize(unpackedLength, LIMITS.directoryBytes, what);
  try {
    requirePlausibleSize(unpackedLength, length);
  } catch (error) {
    throw badDirectory(`${what} is damaged: ${asBadInput(error).reason}`);
  }
  const spans = [{ start: 0, length, unpackedLength, isChunk: true }];
  const { output, faults } = unpackBatch({ input, position: offset, key: 0, spans, keepOutput: true });
  if (faults.length > 0) throw badDirectory(`${what} is damaged: ${faults[0].reason}`);
  return output;
}
