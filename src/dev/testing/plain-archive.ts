// Archives read and laid out with none of src/formats/hapi, written for reading rather than speed.
import assert from "node:assert/strict";
import { inflateSync } from "node:zlib";
import { plainCipher, plainLz77, plainUnscramble } from "./plain-codecs.ts";

const TRAILER = "Copyright 1997 Cavedog Entertainment";

interface PlainEntry {
  /** One character for each byte. */
  path: string;
  bytes: Buffer;
  offset: number;
  /** The method byte of each chunk. */
  methods: number[];
  date?: number;
}

/** Strict where our reader is lenient: it wants the trailer, every Adler-32 and no padding. */
export function readPlainly(archive: Uint8Array) {
  const file = Buffer.from(archive);
  assert.equal(file.toString("latin1", 0, 4), "HAPI");
  assert.equal(file.toString("latin1", file.length - 36), TRAILER);
  assert([0x10000, 0x20000].includes(file.readUInt32LE(4)));
  return file.readUInt32LE(4) === 0x10000 ? readVersion1(file) : readVersion2(file);
}

const nameAt = (block: Buffer, at: number) => block.toString("latin1", at, block.indexOf(0, at));
const fieldsAt = (block: Buffer, at: number, count: number) =>
  Array.from({ length: count }, (_, index) => block.readUInt32LE(at + 4 * index));

function unpackChunk(chunk: Buffer) {
  const [bodyLength, unpackedLength, checksum] = fieldsAt(chunk, 7, 3);
  const stored = chunk.subarray(19);
  assert.equal(chunk.toString("latin1", 0, 5), "SQSH\x02");
  assert.equal(stored.length, bodyLength);
  assert.equal(
    stored.reduce((sum, byte) => sum + byte, 0),
    checksum,
  );
  const body = chunk[6] ? plainUnscramble(stored) : stored;
  const bytes = Buffer.from(chunk[5] === 1 ? plainLz77(body)!.output : inflateSync(body));
  assert.equal(bytes.length, unpackedLength);
  return bytes;
}

function readVersion1(ciphered: Buffer) {
  const [, key, root] = fieldsAt(ciphered, 8, 3);
  const file = Buffer.from(plainCipher(ciphered, 0, key));

  function readEntry(record: number, path: string): PlainEntry {
    const [offset, size] = fieldsAt(file, record, 2);
    if (file[record + 8] === 0)
      return { path, offset, methods: [], bytes: file.subarray(offset, offset + size) };
    const lengths = fieldsAt(file, offset, Math.ceil(size / 65536));
    let next = offset + 4 * lengths.length;
    const chunks = lengths.map((length) => file.subarray(next, (next += length)));
    const parts = chunks.map(unpackChunk);
    parts.forEach((part, index) => assert.equal(part.length, Math.min(65536, size - index * 65536)));
    return { path, offset, methods: chunks.map((chunk) => chunk[5]), bytes: Buffer.concat(parts) };
  }

  function readFolder(record: number, prefix: string): PlainEntry[] {
    const [count, first] = fieldsAt(file, record, 2);
    return Array.from({ length: count }, (_, index) => first + 9 * index).flatMap((entry) => {
      const [name, target] = fieldsAt(file, entry, 2);
      const path = prefix + nameAt(file, name);
      return file[entry + 8] & 1 ? readFolder(target, `${path}/`) : readEntry(target, path);
    });
  }

  return readFolder(root, "");
}

function readVersion2(file: Buffer) {
  const [directory, names] = [8, 16].map((field) => {
    const [offset, length] = fieldsAt(file, field, 2);
    return unpackChunk(file.subarray(offset, offset + length));
  });
  assert.deepEqual([names[0], ...fieldsAt(file, 24, 2)], [0, 32, 0]);

  function readEntry(record: number, prefix: string): PlainEntry {
    const [name, offset, size, packedSize, date] = fieldsAt(directory, record, 5);
    const stored = file.subarray(offset, offset + (packedSize || size));
    const bytes = packedSize ? unpackChunk(stored) : stored;
    const sums = Buffer.alloc(4);
    bytes.forEach((value, index) => {
      sums[0] += value;
      sums[1] ^= value;
      sums[2] += value ^ index;
      sums[3] ^= value + index;
    });
    assert.equal(sums.readUInt32LE(), directory.readUInt32LE(record + 20));
    return {
      path: prefix + nameAt(names, name),
      offset,
      methods: packedSize ? [stored[5]] : [],
      bytes,
      date,
    };
  }

  function readFolder(record: number, prefix: string): PlainEntry[] {
    const [, firstFolder, folderCount, firstFile, fileCount] = fieldsAt(directory, record, 5);
    const files = Array.from({ length: fileCount }, (_, index) => readEntry(firstFile + 24 * index, prefix));
    const folders = Array.from({ length: folderCount }, (_, index) => firstFolder + 20 * index);
    return files.concat(
      ...folders.map((at) => readFolder(at, `${prefix}${nameAt(names, directory.readUInt32LE(at))}/`)),
    );
  }

  return readFolder(0, "");
}
