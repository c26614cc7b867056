// Header, directory, data, trailer. The records are laid out in directory-v1.ts.
import { u32 } from "../../bytes/byte-writer.ts";
import { release } from "../../bytes/release.ts";
import { concatBytes } from "../../bytes/source.ts";
import { encodeText } from "../../bytes/text.ts";
import { sumOf } from "../../collections/collections.ts";
import { CHUNK_SIZE, MARKER, METHODS, VERSION_1, type GameFile } from "./archive.ts";
import { DataWriter } from "./data-writer.ts";
import { V1 } from "./directory-v1.ts";
import type { TreeFolder } from "./folder-tree.ts";
import { CHUNK } from "./kernel/chunk-layout.ts";
import { applyCipher } from "./kernel/cipher.ts";
import { sealChunk } from "./kernel/pack.ts";
import { LIMITS, requireSize } from "./limits.ts";
import { packPieces } from "./pack-pieces.ts";
import type { Piece } from "./read-plan.ts";
import { TRAILER } from "./trailer.ts";
import { requireRoom, type WritePlan } from "./write-plan.ts";

export async function writeV1(plan: WritePlan): Promise<void> {
  const { root, key, sink } = plan;
  const directoryEnd = V1.headerSize + folderLength(root);
  requireSize(directoryEnd, LIMITS.directoryBytes, "the directory");

  const writer = new DataWriter(sink, directoryEnd, key);
  const offsets = await writeData(plan, writer);
  await sink.write(writer.position, TRAILER);
  await writer.writeAt(V1.headerSize, encodeDirectory(plan, directoryEnd, offsets).subarray(V1.headerSize));
  await sink.write(0, concatBytes([encodeText(MARKER), u32(VERSION_1, directoryEnd, key, V1.headerSize)]));
}

async function writeData(plan: WritePlan, writer: DataWriter): Promise<Map<GameFile, number>> {
  const { files, method, smallest, work, witness } = plan;
  const offsets = new Map<GameFile, number>();
  let table = { position: 0, view: new DataView(new ArrayBuffer(0)), filled: 0 };

  /** An undamaged chunk that already has the wanted method is copied, not compressed again. */
  function shortcut({ index, bytes, chunk, remark }: Piece): Uint8Array | undefined {
    if (method === "stored") return bytes;
    const entry = files[index];
    if (smallest || !chunk || remark || !entry.archive || METHODS[entry.method] !== method) return undefined;
    const copy = chunk.bytes.slice();
    applyCipher(copy, chunk.position, entry.archive.key);
    const sealed = METHODS[copy[CHUNK.method]] === method ? sealChunk(copy) : undefined;
    release(copy);
    return sealed;
  }

  for await (const pieces of packPieces(
    files,
    { format: method === "zlib" ? "zlib" : "lz77", smallest, shortcut },
    work,
  )) {
    for (const { index, bytes, packed, last } of pieces) {
      const file = files[index];
      witness(index, bytes);
      if (!offsets.has(file)) {
        offsets.set(file, writer.position);
        const chunkCount = method === "stored" ? 0 : Math.ceil(file.size / CHUNK_SIZE);
        table = { position: writer.position, view: new DataView(new ArrayBuffer(chunkCount * 4)), filled: 0 };
        writer.append(new Uint8Array(table.view.buffer));
      }
      writer.append(packed);
      if (table.view.byteLength === 0) continue;
      table.view.setUint32(4 * table.filled++, packed.length, true);
      if (last && writer.isFlushed(table.position))
        await writer.writeAt(table.position, new Uint8Array(table.view.buffer));
    }
    requireRoom(writer.position);
    await writer.flush();
  }
  return offsets;
}

function folderLength({ children }: TreeFolder): number {
  const lengthOfChildren = sumOf(
    children,
    (child) => V1.entrySize + child.name.length + 1 + (child.file ? V1.fileSize : folderLength(child)),
  );
  return V1.folderSize + lengthOfChildren;
}

function encodeDirectory(
  { root, method, dataOf }: WritePlan,
  end: number,
  offsets: Map<GameFile, number>,
): Uint8Array {
  const bytes = new Uint8Array(end);
  const view = new DataView(bytes.buffer);
  let free: number = V1.headerSize;

  /** Entries and file records have one shape. */
  function putRecord(at: number, first: number, second: number, byte: number): void {
    view.setUint32(at, first, true);
    view.setUint32(at + 4, second, true);
    view.setUint8(at + 8, byte);
  }

  function putFolder({ children }: TreeFolder): void {
    const firstEntry = free + V1.folderSize;
    bytes.set(u32(children.length, firstEntry), free);
    free = firstEntry + children.length * V1.entrySize;
    children.forEach((child, index) => {
      const nameOffset = free;
      bytes.set(encodeText(child.name), nameOffset);
      free += child.name.length + 1;
      putRecord(firstEntry + index * V1.entrySize, nameOffset, free, child.file ? 0 : 1);
      if (child.file) {
        putRecord(free, offsets.get(dataOf(child.file)) as number, child.file.size, METHODS.indexOf(method));
        free += V1.fileSize;
      } else putFolder(child);
    });
  }

  putFolder(root);
  return bytes;
}
