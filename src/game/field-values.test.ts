import { join } from "node:path";
import { expect, test } from "vitest";
import { encodeText } from "../bytes/text.ts";
import { groupBy } from "../collections/collections.ts";
import { workspaceOf } from "../dev/testing/game-folders.ts";
import { hasSamples, SAMPLES } from "../dev/testing/samples.ts";
import { INLINE_WORK } from "../formats/hapi/runner.ts";
import { parseTdf } from "../formats/tdf/tdf.ts";
import type { DefinitionKind } from "./definition-files.ts";
import { numberOf } from "./field-values.ts";
import { loadGame } from "./loaded-game.ts";
import { damagePerSecondOf, kindOfUnit, unitDamagePerSecond } from "./unit-figures.ts";

function definition(kind: DefinitionKind, body: string) {
  return { kind, section: parseTdf(encodeText(`[X]{${body}}`)).sections[0] };
}

test.each([
  ["unit", "BuildCostMetal=40.28;", "BuildCostMetal", 40],
  ["unit", "BuildCostMetal=13O;", "buildcostmetal", 13],
  ["unit", "BuildCostMetal=1e3;", "BuildCostMetal", 1],
  ["unit", "MaxVelocity=1,5;", "MaxVelocity", 1],
  ["unit", "MaxVelocity=1.5e1;", "MaxVelocity", 15],
  ["unit", "MaxDamage=40000;", "MaxDamage", -25536],
  ["unit", "MaxDamage=1;maxdamage=2;", "MaxDamage", 2],
  ["unit", "canfly=2;", "CanFly", 0],
  ["unit", "", "DamageModifier", 1],
  ["unit", "DamageModifier=;", "DamageModifier", 0],
  ["unit", "MaxSlope=15;", "BadSlope", 7],
  ["weapon", "[DAMAGE]{default=8;ARMCOM=2;}", "damage.armcom", 2],
  ["weapon", "[DAMAGE]{default=8;}", "DAMAGE.CORCOM", 8],
  ["feature", "metal=70000;", "metal", 4464],
] as const)("in a %s with %j, the game has %s at %d", (kind, body, key, expected) => {
  expect(numberOf(definition(kind, body), key)).toBe(expected);
});

test.skipIf(!hasSamples)(
  "the real units are of their known kinds, and the EMG does 60 a second",
  async () => {
    const loaded = await loadGame((await workspaceOf(join(SAMPLES, "ta"))).game, INLINE_WORK);
    const units = [...loaded.inUse.values()].filter(({ kind }) => kind === "unit");
    const counts = [...groupBy(units, (each) => kindOfUnit(loaded, each))].map(([kind, { length }]) => [
      kind,
      length,
    ]);
    expect(Object.fromEntries(counts)).toEqual({
      building: 127,
      aircraft: 30,
      hovercraft: 13,
      ship: 22,
      submarine: 8,
      kbot: 41,
      vehicle: 38,
    });
    expect(damagePerSecondOf(loaded.inUse.get("weapon:emg")!)).toBe(60);
    // The D-gun fires only on command.
    const commander = loaded.inUse.get("unit:armcom")!;
    expect(unitDamagePerSecond(loaded, commander)).toBe(
      damagePerSecondOf(loaded.inUse.get("weapon:armcomlaser")!),
    );
  },
);
