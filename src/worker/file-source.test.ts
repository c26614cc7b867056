import fc from "fast-check";
import { expect, test, vi } from "vitest";
import { noise } from "../dev/testing/packable-bytes.ts";
import { fileSource } from "./file-source.ts";

const MB = 2 ** 20;
const BYTES = noise(13 * MB + 5);

/** Like a browser's File: a read that begins after a change fails, but a stream that is under way goes on. */
class DiskFile extends Blob {
  constructor(
    private readonly contents: Uint8Array<ArrayBuffer>,
    readonly disk = { isChanged: false, streams: 0, cancelled: 0 },
  ) {
    super([contents]);
  }

  override slice(start?: number, end?: number) {
    return new DiskFile(this.contents.subarray(start, end), this.disk);
  }

  override arrayBuffer() {
    return this.disk.isChanged
      ? Promise.reject(new DOMException("", "NotReadableError"))
      : super.arrayBuffer();
  }

  override stream() {
    let position = 0;
    this.disk.streams++;
    return new ReadableStream({
      type: "bytes",
      pull: (controller) => controller.enqueue(this.contents.slice(position, (position += 700_001))),
      cancel: () => {
        this.disk.cancelled++;
      },
    });
  }
}

const isRight = (bytes: Uint8Array, offset: number, length: number) =>
  Buffer.compare(bytes, BYTES.subarray(offset, offset + length)) === 0 && bytes.buffer.byteLength === length;

test("reads that overlap, skip and run side by side all give their own bytes", async () => {
  const step = fc.record({
    gap: fc.oneof(fc.integer({ min: -70_000, max: 70_000 }), fc.integer({ min: -2 * MB, max: 2 * MB })),
    length: fc.oneof(fc.nat(200_000), fc.constant(MB), fc.nat(5 * MB)),
    waits: fc.boolean(),
  });
  await fc.assert(
    fc.asyncProperty(fc.array(step, { maxLength: 16, size: "max" }), async (steps) => {
      const source = fileSource(new DiskFile(BYTES), true);
      const checks = [];
      let end = 0;
      for (const { gap, length, waits } of steps) {
        const offset = Math.min(Math.max(end + gap, 0), BYTES.length - length);
        end = offset + length;
        checks.push(source.read(offset, length).then((bytes) => isRight(bytes, offset, length)));
        if (waits) await checks.at(-1);
      }
      expect(await Promise.all(checks)).not.toContain(false);
    }),
    { seed: 7, numRuns: 40 },
  );
});

test("a run of reads shares one stream, which is closed afterwards", async () => {
  const file = new DiskFile(BYTES);
  const source = fileSource(file, true);
  for (let offset = 0; offset < 10 * MB; offset += MB - 100) await source.read(offset, MB);
  expect(file.disk.streams).toBe(1);
  await vi.waitFor(() => expect(file.disk.cancelled).toBe(1), 10_000);
});

test("a change in the middle of a run is noticed", async () => {
  const file = new DiskFile(BYTES);
  const source = fileSource(file, true);
  for (let part = 0; part < 5; part++) await source.read(part * MB, MB);
  file.disk.isChanged = true;
  await expect(source.read(5 * MB, MB)).rejects.toMatchObject({ code: "source-changed" });
});

test("many small files come apart again", async () => {
  const files = Array.from({ length: 700 }, (_, index) => noise((index * 997) % 60_000, index));
  const read = await Promise.all(
    files.map((bytes) => fileSource(new Blob([bytes]), false).read(0, bytes.length)),
  );
  expect(read.findIndex((bytes, index) => Buffer.compare(bytes, files[index]) !== 0)).toBe(-1);
});
