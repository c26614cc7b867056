import fc from "fast-check";
import { expect, it } from "vitest";
import { asBadInput } from "../bytes/error.ts";
import { extensionOf } from "../bytes/paths.ts";
import { assetSamples } from "../dev/example/example-files.ts";
import { u32 } from "../dev/testing/asset-files.ts";
import { ASSET_READERS } from "../dev/testing/asset-readers.ts";

const SAMPLES = assetSamples().filter(({ path }) => extensionOf(path) in ASSET_READERS);

it("has a sample for every parser", () => {
  expect(new Set(SAMPLES.map(({ path }) => extensionOf(path)))).toEqual(new Set(Object.keys(ASSET_READERS)));
});

it.each(["pal", "pcx", "gaf", "3do", "tnt", "sct", "cob", "wav"])(
  "says that an empty %s is empty",
  async (extension) => {
    await expect(async () => await ASSET_READERS[extension](new Uint8Array(0))).rejects.toThrow(
      "the file is empty",
    );
  },
);

it.each(SAMPLES)("reads $path when cut and altered, or refuses it with a cause", async ({ path, bytes }) => {
  const last = bytes.length - 4;
  // Headers and directories lie at the two ends.
  const place = fc.oneof(
    fc.nat(60),
    fc.nat(last),
    fc.nat(Math.min(last, 400)).map((back) => last - back),
  );
  const value = fc.oneof(fc.nat(255), fc.nat(last), fc.integer());
  const edits = fc.array(fc.tuple(place, value, fc.constantFrom(1, 2, 4)), { maxLength: 4 });
  await fc.assert(
    fc.asyncProperty(edits, fc.option(fc.nat(bytes.length), { freq: 2 }), async (changes, cut) => {
      const altered = bytes.slice();
      for (const [at, to, width] of changes) altered.set(u32(to).subarray(0, width), at);
      try {
        await ASSET_READERS[extensionOf(path)](altered.subarray(0, cut ?? undefined));
      } catch (error) {
        expect(asBadInput(error).reason).not.toMatch(/undefined|NaN/);
      }
    }),
    { seed: 1997, numRuns: 400 },
  );
});
