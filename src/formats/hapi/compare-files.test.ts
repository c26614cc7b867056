import { expect, test } from "vitest";
import { openBytes, openDamaged, packContents, sparseSource } from "../../dev/testing/made-archives.ts";
import { noise } from "../../dev/testing/packable-bytes.ts";
import { comparePairs, findIdenticalFiles } from "./compare-files.ts";
import { crc32 } from "./kernel/checksums.ts";
import { plainFile } from "./pack-files.ts";
import { INLINE_WORK } from "./runner.ts";

const loose = (bytes: Uint8Array) => plainFile({ path: "loose", bytes });

test("compares files however they are stored, and stays in step after damage", async () => {
  const long = noise(1_200_000).map((byte) => byte & 15);
  const bytes = await packContents({ long, damaged: long, empty: "" });
  const [v1, damaged, empty] = (await openDamaged(bytes, ["damaged"], 100_000)).entries;
  const [v2] = (await openBytes(await packContents({ long }, { format: "v2" }))).entries;
  const cases = [
    [v1, v2, "identical"],
    [damaged, v1, "unreadable"],
    [v2, loose(long), "identical"],
    [loose(long.with(0, 99)), damaged, "unreadable"],
    [v1, loose(long.with(-1, 99)), "different"],
    [empty, loose(new Uint8Array(0)), "identical"],
    [v2, empty, "different"],
  ] as const;
  const results = await comparePairs(
    cases.map(([a, b]) => [a, b]),
    INLINE_WORK,
  );
  expect(results).toEqual(cases.map(([, , comparison]) => comparison));
});

test("reads nothing where sizes differ", async () => {
  const source = sparseSource(10, {});
  expect(await comparePairs([[{ path: "a", size: 10, source }, loose(noise(9))]], INLINE_WORK)).toEqual([
    "different",
  ]);
  expect(source.reads).toBe(0);
});

test("does not take files for identical because their CRC-32 is", async () => {
  const [first, other, copy] = ["plumless", "buckeroo", "plumless"].map((text) => loose(Buffer.from(text)));
  expect(crc32(Buffer.from("plumless"))).toBe(crc32(Buffer.from("buckeroo")));
  const originals = await findIdenticalFiles([first, other, copy], INLINE_WORK);
  expect(originals.size).toBe(1);
  expect(originals.get(copy)).toBe(first);
});
