import { join } from "node:path";
import { beforeAll, describe, expect, test } from "vitest";
import { equalBytes } from "../../bytes/source.ts";
import { decodeText } from "../../bytes/text.ts";
import { cobOf } from "../../dev/testing/asset-files.ts";
import { workspaceOf } from "../../dev/testing/game-folders.ts";
import { hasSamples, SAMPLES } from "../../dev/testing/samples.ts";
import { meshModel } from "../../formats/3do/model-mesh.ts";
import { parseModel } from "../../formats/3do/model.ts";
import { compileBos } from "../../formats/bos/compile.ts";
import { decompileCob } from "../../formats/bos/decompile.ts";
import { parseCob } from "../../formats/cob/cob.ts";
import { readFile } from "../../formats/hapi/read-files.ts";
import { greyPalette } from "../../formats/pal/palette.ts";
import { placePoint } from "./pose.ts";
import { UnitSimulation } from "./unit-simulation.ts";

/** By path without case. */
const GAMES = { ta: new Map<string, Uint8Array>(), kingdoms: new Map<string, Uint8Array>() };
const namesOf = (files: Map<string, Uint8Array>, extension: string) =>
  [...files.keys()].flatMap((key) => new RegExp(`^scripts/(.*)\\.${extension}$`).exec(key)?.[1] ?? []);

function unitOf(name: string) {
  const model = GAMES.ta.get(`objects3d/${name}.3do`);
  const skeleton = model ? meshModel(parseModel(model), greyPalette()) : [];
  const unit = new UnitSimulation(parseCob(GAMES.ta.get(`scripts/${name}.cob`)!), skeleton);
  unit.settle(60);
  return { name, unit, skeleton };
}

const unitsWith = (script: string) =>
  namesOf(GAMES.ta, "cob")
    .map(unitOf)
    .filter(({ unit }) => unit.machine.has(script));

describe.skipIf(!hasSamples)("the real scripts", () => {
  beforeAll(async () => {
    for (const [folder, files] of Object.entries(GAMES))
      for (const { key, copies } of (await workspaceOf(join(SAMPLES, folder))).game.files.sorted)
        if (/^(scripts|objects3d)\//.test(key)) files.set(key, await readFile(copies[0].file));
  });

  test.each([
    ["ta", 279],
    ["kingdoms", 5],
  ] as const)("of %s, all %i decompile, and compile back to the same bytes", (game, count) => {
    const names = namesOf(GAMES[game], "cob").filter((name) => {
      const bytes = GAMES[game].get(`scripts/${name}.cob`)!;
      const { text, unstructured } = decompileCob(parseCob(bytes));
      return unstructured.length === 0 && equalBytes(cobOf(text), bytes);
    });
    expect(names).toHaveLength(count);
  });

  test.each([
    // ARMPT's shipped COB lacks an ending.
    ["ta", 71, "armbats armbrtha armpt armsonar corbats corestor corhlt corint corroy zzz".split(" ")],
    ["kingdoms", 5, []],
  ] as const)("of %s, %i sources compile to the COB that was shipped", (game, count, others) => {
    const sourceAt = (name: string) => {
      const bytes = GAMES[game].get(`scripts/${name.toLowerCase()}`);
      return bytes && { path: name, text: decodeText(bytes) };
    };
    const outcomes = namesOf(GAMES[game], "bos").flatMap((name) => {
      const { bytes } = compileBos(sourceAt(`${name}.bos`)!, { findInclude: sourceAt });
      const shipped = GAMES[game].get(`scripts/${name}.cob`);
      return bytes && shipped ? { name, isSame: equalBytes(bytes, shipped) } : [];
    });
    expect(outcomes.filter(({ isSame }) => !isSame).map(({ name }) => name)).toEqual(others);
    expect(outcomes).toHaveLength(count + others.length);
  });

  test("all 112 weapons aim, and 69 muzzles then point 45° left and 30° up", () => {
    const units = unitsWith("AimPrimary");
    const pointing = units.filter(({ name, unit, skeleton }) => {
      const thread = unit.machine.start("AimPrimary", 8192, 5461)!;
      for (let left = 1800; left > 0 && !thread.hasEnded; left--) unit.tick();
      expect([name, thread.result]).toEqual([name, 1]);
      const [from, to] = [0, 1].map((z) => placePoint(skeleton, unit.poseAt, unit.muzzleOf(0), [0, 0, z]));
      const [x, y, z] = to.map((value, axis) => value - from[axis]);
      return Math.hypot(x - 0.612, y - 0.5, z - 0.612) < 0.05;
    });
    expect([units.length, pointing.length]).toEqual([112, 69]);
  });

  test("all 45 builders reach their stance, and Killed never blocks", () => {
    const builders = unitsWith("StartBuilding");
    for (const { name, unit } of builders) {
      unit.turn("build", true);
      unit.settle(1900);
      expect([name, [...unit.messages]]).toEqual([name, []]);
    }
    expect(builders).toHaveLength(45);
    for (const { name, unit } of unitsWith("Killed"))
      for (const severity of [1, 40, 99, 100])
        expect([name, unit.machine.query("Killed", severity, 0)?.hasEnded]).toEqual([name, true]);
  });

  test("a solar collector's four panels lie outward once it is on", () => {
    const { unit, skeleton } = unitOf("armsolar");
    const reaches = () =>
      skeleton.flatMap(({ name }, piece) => {
        const [x, , z] = placePoint(skeleton, unit.poseAt, piece, [0, 10, 0]);
        return name.startsWith("dish") ? Math.hypot(x, z) : [];
      });
    const closed = reaches();
    unit.turn("activate", true);
    unit.settle(300);
    expect(reaches().map((reach, index) => reach - closed[index] > 9)).toEqual([true, true, true, true]);
  });
});
