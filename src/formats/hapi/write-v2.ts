// Header, data, names, directory, trailer. The records are laid out in directory-v2.ts.
import { u32 } from "../../bytes/byte-writer.ts";
import { release } from "../../bytes/release.ts";
import { concatBytes, type Bytes } from "../../bytes/source.ts";
import { encodeText } from "../../bytes/text.ts";
import { getOrCreate } from "../../collections/collections.ts";
import { MARKER, VERSION_2, type GameFile } from "./archive.ts";
import { DataWriter } from "./data-writer.ts";
import { V2 } from "./directory-v2.ts";
import type { TreeFolder } from "./folder-tree.ts";
import { fileChecksum } from "./kernel/checksums.ts";
import { packBatch } from "./kernel/pack.ts";
import { LIMITS, requireSize } from "./limits.ts";
import { packPieces } from "./pack-pieces.ts";
import type { Piece } from "./read-plan.ts";
import { TRAILER } from "./trailer.ts";
import { requireRoom, type WritePlan } from "./write-plan.ts";

/** A packed file is one chunk, held whole. Larger files are stored, so that memory stays bounded. */
const MAX_PACKED_FILE_BYTES = 8 * 1024 * 1024;

interface Placement {
  offset: number;
  /** 0 for a stored file. */
  packedSize: number;
  checksum: number;
}

export async function writeV2(plan: WritePlan): Promise<void> {
  const writer = new DataWriter(plan.sink, V2.headerSize);
  const blocks = encodeDirectory(plan, await writeData(plan, writer));
  const [names, directory] = [blocks.names, blocks.directory].map((input) => {
    requireSize(input.length, LIMITS.directoryBytes, "the directory");
    return packBatch({ input, lengths: [input.length], format: "zlib" }).output;
  });
  const namesOffset = writer.position;
  const directoryOffset = namesOffset + names.length;
  requireRoom(directoryOffset + directory.length);
  for (const part of [names, directory, TRAILER]) writer.append(part);
  await writer.flush();

  const fields = u32(
    VERSION_2,
    directoryOffset,
    directory.length,
    namesOffset,
    names.length,
    V2.headerSize,
    0,
  );
  await plan.sink.write(0, concatBytes([encodeText(MARKER), fields]));
}

async function writeData(
  { files, method, smallest, work, witness }: WritePlan,
  writer: DataWriter,
): Promise<Map<GameFile, Placement>> {
  const placements = new Map<GameFile, Placement>();
  const isPacked = ({ index }: Piece): boolean =>
    method !== "stored" && files[index].size <= MAX_PACKED_FILE_BYTES;
  const shortcut = (piece: Piece): Uint8Array | undefined => (isPacked(piece) ? undefined : piece.bytes);

  let gathered: Uint8Array[] = [];
  function joinIntoFiles(piece: Piece): Piece[] {
    if (!isPacked(piece)) return [piece];
    gathered.push(piece.last ? piece.bytes : piece.bytes.slice());
    if (!piece.last) return [];
    const bytes = concatBytes(gathered);
    for (const copy of gathered.slice(0, -1)) release(copy);
    gathered = [];
    return [{ ...piece, bytes, length: bytes.length }];
  }
  const regroup = (pieces: Piece[]): Piece[] => pieces.flatMap(joinIntoFiles);

  for await (const pieces of packPieces(files, { format: "zlib", smallest, shortcut, regroup }, work)) {
    for (const { index, bytes, packed } of pieces) {
      witness(index, bytes);
      const placement = getOrCreate(placements, files[index], () => ({
        offset: writer.position,
        packedSize: 0,
        checksum: 0,
      }));
      placement.checksum = fileChecksum(bytes, writer.position - placement.offset, placement.checksum);
      if (packed.length < bytes.length) placement.packedSize = packed.length;
      writer.append(placement.packedSize > 0 ? packed : bytes);
    }
    requireRoom(writer.position);
    await writer.flush();
  }
  return placements;
}

function encodeDirectory(
  { root, dataOf, date: defaultDate = 0 }: WritePlan,
  placements: Map<GameFile, Placement>,
): { names: Bytes; directory: Bytes } {
  let names = "\0";
  function nameOffset(name: string): number {
    names += `${name}\0`;
    return names.length - name.length - 1;
  }

  // Breadth first: a folder's record is made before those of its children, which lie side by side.
  const records = [new Uint8Array(V2.folderSize)] as Uint8Array[];
  const queue: { folder: TreeFolder; record: Uint8Array }[] = [{ folder: root, record: records[0] }];
  let free: number = V2.folderSize;
  for (const { folder, record } of queue) {
    const subfolders = folder.children.flatMap((child) => (child.file ? [] : [child]));
    const files = folder.children.flatMap((child) => (child.file ? [child] : []));
    const firstFile = free + subfolders.length * V2.folderSize;
    record.set(
      u32(folder === root ? 0 : nameOffset(folder.name), free, subfolders.length, firstFile, files.length),
    );
    free = firstFile + files.length * V2.fileSize;

    for (const subfolder of subfolders) {
      const blank = new Uint8Array(V2.folderSize);
      records.push(blank);
      queue.push({ folder: subfolder, record: blank });
    }
    for (const { name, file } of files) {
      const { offset, packedSize, checksum } = placements.get(dataOf(file)) as Placement;
      const date = Math.min(Math.max(file.date ?? defaultDate, 0), 2 ** 32 - 1);
      records.push(u32(nameOffset(name), offset, file.size, packedSize, date, checksum));
    }
  }
  return { names: encodeText(names), directory: concatBytes(records) };
}
