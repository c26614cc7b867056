// Blind changes would mostly end at a checksum. So the seeds have no cipher and a raw directory, and
// checksums and cipher are put on after the changes.
import { inflateSync } from "node:zlib";
import { u32 } from "../../bytes/byte-writer.ts";
import { concatBytes, type Bytes } from "../../bytes/source.ts";
import { encodeText } from "../../bytes/text.ts";
import { sumOf } from "../../collections/collections.ts";
import { CHUNK_HEADER_SIZE, CHUNK_SIZE, METHODS } from "../../formats/hapi/archive.ts";
import { V1 } from "../../formats/hapi/directory-v1.ts";
import { CHUNK } from "../../formats/hapi/kernel/chunk-layout.ts";
import { applyCipher } from "../../formats/hapi/kernel/cipher.ts";
import { packFiles, type FileInMemory } from "../../formats/hapi/pack-files.ts";
import { TRAILER } from "../../formats/hapi/trailer.ts";
import { noise } from "../testing/packable-bytes.ts";
import { plainUnscramble } from "../testing/plain-codecs.ts";
import { mutate } from "./mutate.ts";
import type { Random } from "./random.ts";

const TEXT = encodeText(Array.from({ length: 60 }, (_, line) => `Key${line % 7}=${line ** 3};`).join("\n"));
const SMALL_FILES: FileInMemory[] = [
  { path: "units/TWIN.FBI", bytes: TEXT },
  { path: "units/twin.fbi", bytes: TEXT.subarray(0, 90) },
  { path: "a/b/café.bin", bytes: noise(70) },
  { path: "a/empty", bytes: new Uint8Array(0) },
  { path: "copy.txt", bytes: TEXT },
];
const TWO_CHUNKS = { path: "maps/two.tnt", bytes: concatBytes([new Uint8Array(CHUNK_SIZE - 100), TEXT]) };

export function version1Seeds(): Promise<Bytes[]> {
  return Promise.all([
    ...METHODS.map((method) => packFiles(SMALL_FILES, { method, key: 0, shareIdentical: true })),
    packFiles([TWO_CHUNKS, ...SMALL_FILES], { method: "lz77", key: 0 }),
    packFiles([TWO_CHUNKS, ...SMALL_FILES], { method: "zlib", key: 0 }),
  ]);
}

export async function version2Seeds(): Promise<Bytes[]> {
  const packed = await Promise.all([
    packFiles(SMALL_FILES, { format: "v2", method: "stored" }),
    packFiles(SMALL_FILES, { format: "v2", shareIdentical: true }),
    packFiles([TWO_CHUNKS, ...SMALL_FILES], { format: "v2" }),
  ]);
  return [packed[1], ...packed.map(withRawBlocks)];
}

export function mutateVersion1(seed: Uint8Array, random: Random): Bytes {
  const bytes = mutateArchive(seed, random);
  if (bytes.length > V1.headerSize && random.oneIn(2)) {
    bytes[12] = random.below(256);
    applyCipher(bytes.subarray(V1.headerSize, -TRAILER.length), V1.headerSize, bytes[12]);
  }
  return bytes;
}

export function mutateArchive(seed: Uint8Array, random: Random): Bytes {
  const bytes = mutate(seed, random);
  if (!random.oneIn(8)) resealChunks(Buffer.from(bytes.buffer));
  return bytes;
}

function resealChunks(archive: Buffer): void {
  const lastStart = archive.length - CHUNK_HEADER_SIZE;
  for (let at = archive.indexOf("SQSH"); at >= 0 && at <= lastStart; at = archive.indexOf("SQSH", at + 1)) {
    const body = archive
      .subarray(at + CHUNK_HEADER_SIZE)
      .subarray(0, archive.readUInt32LE(at + CHUNK.bodyLength));
    archive.writeUInt32LE(sumOf(body, Number), at + CHUNK.checksum);
  }
}

function withRawBlocks(archive: Bytes): Bytes {
  const header = Buffer.from(archive.buffer);
  const [directory, names] = [8, 16].map((field) => {
    const chunk = archive.subarray(header.readUInt32LE(field)).subarray(0, header.readUInt32LE(field + 4));
    return inflateSync(plainUnscramble(chunk.subarray(CHUNK_HEADER_SIZE)));
  });
  const dataEnd = header.readUInt32LE(16);
  const raw = concatBytes([archive.subarray(0, dataEnd), names, directory, TRAILER]);
  raw.set(u32(dataEnd + names.length, directory.length, dataEnd, names.length), 8);
  return raw;
}
