import { readFileSync } from "node:fs";
import { join } from "node:path";
import { beforeAll, describe, expect, it } from "vitest";
import { extensionOf } from "../bytes/paths.ts";
import { archiveContents } from "../dev/testing/archive-contents.ts";
import { ASSET_READERS, refusalOf } from "../dev/testing/asset-readers.ts";
import { hasSamples, readEntryTable, SAMPLES } from "../dev/testing/samples.ts";
import { parsePcx } from "./pcx/pcx.ts";
import { parseTdf } from "./tdf/tdf.ts";
import { parseTnt } from "./tnt/tnt.ts";
import { parseWav } from "./wav/wav.ts";

describe.skipIf(!hasSamples)("the real samples", () => {
  const files: Awaited<ReturnType<typeof archiveContents>> = [];
  const matching = (pattern: RegExp) => files.filter(({ path }) => pattern.test(path));

  beforeAll(async () => {
    for (const name of new Set(readEntryTable(join(SAMPLES, "entries.tsv")).map((row) => row.archive))) {
      files.push(...(await archiveContents(readFileSync(join(SAMPLES, name)), name)));
    }
    files.push({ source: "loose", path: "bit.pcx", bytes: readFileSync(join(SAMPLES, "loose/bit.pcx")) });
  });

  it("all parse, down to every frame and face", async () => {
    const assets = files.filter(({ path }) => extensionOf(path) in ASSET_READERS);
    for (const { source, path, bytes } of assets)
      expect(await refusalOf(path, bytes), `${source}: ${path}`).toBeUndefined();
    expect(assets).toHaveLength(2400);
  });

  it("have these mistakes in their text", () => {
    const problems = matching(/\.(tdf|fbi|ota|gui)$/i).flatMap(({ path, bytes }) =>
      parseTdf(bytes)
        .problems.filter(({ severity }) => severity !== "note")
        .map(({ line, kind }) => `${path}:${line} ${kind}`),
    );
    expect(problems.sort()).toMatchInlineSnapshot(`
      [
        "features/Urban/BARRIERS.TDF:298 swallowed-key",
        "features/Water/CORALS.TDF:464 swallowed-key",
        "gamedata/Translate.tdf:6582 swallowed-key",
        "guis/ARMGEN.GUI:229 swallowed-key",
        "guis/CORGEN.GUI:229 swallowed-key",
        "guis/ENDGAME.GUI:1 nul-byte",
        "guis/RESTART.GUI:115 swallowed-key",
        "guis/RESTART.GUI:93 swallowed-key",
        "guis/SCORE.GUI:697 unclosed-section",
        "guis/battlemenumulti.gui:1 missing-equals",
        "units/ARMSCORP.FBI:50 stray-text",
      ]
    `);
  });

  it("hold two sounds that are not RIFF", () => {
    const kinds = matching(/\.wav$/i).map(({ path, bytes }) => `${path} ${parseWav(bytes).container}`);
    expect(kinds.filter((kind) => !kind.endsWith("riff"))).toEqual([
      "sounds/HONK.WAV headerless",
      "sounds/SING.WAV digi",
    ]);
  });

  it("have minimaps that lose all their padding, and nothing else", () => {
    const maps = matching(/\.tnt$/i);
    expect(maps).toHaveLength(4);
    for (const { bytes } of maps) {
      const { width, height } = parseTnt(bytes).minimap!;
      const start = new DataView(bytes.buffer, bytes.byteOffset).getUint32(40, true) + 8;
      const isPicture = (x: number, y: number) => x < 252 && y < 252 && bytes[start + y * 252 + x] !== 0x64;
      expect([isPicture(width - 1, height - 1), isPicture(width, 0), isPicture(0, height)]).toEqual([
        true,
        false,
        false,
      ]);
    }
  });

  it("have a unit picture of 96 pixels a side", () => {
    expect(parsePcx(matching(/^unitpics/i)[0].bytes)).toMatchObject({ width: 96, height: 96 });
  });
});
