// The three rules of a pack, held through the game model: a unit stays what it was, nothing else changes, and what is
// the same is shared, in any order.
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { foldCase } from "../../bytes/letter-case.ts";
import { distinct, groupBy } from "../../collections/collections.ts";
import { exampleFiles } from "../../dev/example/example-files.ts";
import { specOfFolder, workspaceOf, type Contents, type FolderSpec } from "../../dev/testing/game-folders.ts";
import { dotsGaf, signModel } from "../../dev/testing/made-art.ts";
import { menuEntry, section, unit } from "../../dev/testing/made-games.ts";
import { hasSamples, SAMPLES, sha256 } from "../../dev/testing/samples.ts";
import { buttonsAmong, portraitOf, unitCodes } from "../../dev/testing/unit-portrait.ts";
import { addGameFiles } from "../../engine/draft/draft-files.ts";
import { destinationOf } from "../../engine/packs/destinations.ts";
import { readFile } from "../../formats/hapi/read-files.ts";
import { INLINE_WORK } from "../../formats/hapi/runner.ts";
import { effectiveDefinition, loadGame, type LoadedGame } from "../../game/loaded-game.ts";
import { referencesOf } from "../../game/references.ts";
import { contestedIds } from "../../game/weapon-slots.ts";
import { withArchive } from "../../layering/mount-game.ts";
import { sortedBy } from "../../layering/sort-order.ts";
import { plannedArchive } from "../../layering/source.ts";
import { contentsOfSection } from "./carry-sections.ts";
import type { Choice, Pack } from "./pack.ts";
import { planPack } from "./plan-pack.ts";

const load = async (spec: FolderSpec) => loadGame((await workspaceOf(spec)).game, INLINE_WORK);

function mountedOn(base: LoadedGame, { files }: Pack) {
  const archive = plannedArchive(
    "pack",
    "pack.ufo",
    1,
    [...files.values()].map(({ file }) => file),
  );
  return loadGame(withArchive(base.game, archive), INLINE_WORK);
}

function randomOf(seed: number) {
  let state = seed * 7919 + 1;
  return (count: number) => (state = (state * 48_271) % 2_147_483_647) % count;
}

/** Few names and few values, so that parts of different mods are often namesakes, and often alike. */
function madeMod(random: (count: number) => number, tag: string, isBase = false): Contents {
  const pick = (stem: string) => `${stem}${random(isBase ? 2 : 3)}`;
  const all = (stem: string) => (isBase ? [0, 1] : [0, 1, 2]).map((number) => `${stem}${number}`);
  const join = (stem: string, make: (name: string, index: number) => string) => all(stem).map(make).join("");
  const firstId = isBase ? 1 : 10 + random(3);
  const dots = (stem: string) =>
    dotsGaf(Object.fromEntries(all(stem).map((name) => [name, [1 + random(2)]])));
  const files: Contents = {
    "textures/art.gaf": dots("skin"),
    "anims/fx.gaf": dots("boom"),
    "weapons/weapon.tdf": join("GUN", (name, index) =>
      section(name, {
        ID: firstId + index,
        range: 1 + random(2),
        soundhit: pick("bang"),
        model: pick("shape"),
        explosiongaf: "fx",
        explosionart: pick("boom"),
      }),
    ),
    "features/corpses/all.tdf": join("WRECK", (name) =>
      section(name, {
        object: pick("shape"),
        metal: random(2),
        featuredead: random(2) ? pick("WRECK") : undefined,
      }),
    ),
    "gamedata/sound.tdf": join("VOICE", (name) => section(name, { select1: pick("bang") })),
    "gamedata/moveinfo.tdf": join("CLASS", (name, index) =>
      section(name, { Name: `LEGS${index}`, FootprintX: 2, MaxSlope: 1 + random(2) }),
    ),
  };
  for (const name of all("bang")) files[`sounds/${name}.wav`] = Uint8Array.of(1, 2, random(2));
  for (const name of all("shape")) files[`objects3d/${name}.3do`] = signModel(pick("skin"), pick("skin"));
  const codes = isBase ? ["LAB", "OLD"] : [`${tag}LAB`, `${tag}A`, `${tag}B`];
  for (const [index, code] of codes.entries()) {
    const fields = {
      Builder: Number(index === 0),
      Objectname: pick("shape"),
      Weapon1: pick("GUN"),
      ExplodeAs: pick("GUN"),
      Corpse: pick("WRECK"),
    };
    Object.assign(
      files,
      unit(code, { ...fields, SoundCategory: pick("VOICE"), MovementClass: pick("LEGS"), MinWaterDepth: 9 }),
    );
    const builder = index > 0 && random(2) ? codes[0] : "LAB";
    files[`anims/${code}_gadget.gaf`] = dotsGaf({ [code]: [1] });
    files[`download/${code}.tdf`] = menuEntry(code, index, isBase ? 2 : 3, builder);
  }
  return files;
}

async function requireRules(base: LoadedGame, sources: Map<string, LoadedGame>, after: LoadedGame) {
  for (const [code, source] of sources)
    expect(await portraitOf(after, code), code).toEqual(await portraitOf(source, code, base));
  for (const code of unitCodes(base).filter((each) => !sources.has(each)))
    expect(await portraitOf(after, code), code).toEqual(await portraitOf(base, code));
  expect(contestedIds(after.weapons)).toEqual([]);
  const added = [...after.weapons.inUse.values()].map(({ section }) => contentsOfSection(section));
  const before = [...base.weapons.inUse.values()].map(({ section }) => contentsOfSection(section));
  expect(added.length - distinct(added).length).toBe(before.length - distinct(before).length);
}

const SEEDS = Array.from({ length: Number(process.env.HPI_MODEL_RUNS ?? 40) }, (_, seed) => seed + 1);

test.each(SEEDS)("made mods hold the rules, at one go and one by one (seed %i)", async (seed) => {
  const random = randomOf(seed);
  const baseSpec = { "totala1.hpi": madeMod(random, "", true) };
  const base = await load(baseSpec);
  const sources = new Map<string, LoadedGame>();
  for (const tag of ["P", "Q", "R"]) {
    const source = await load({ ...baseSpec, "mod.ufo": madeMod(random, tag) });
    for (const code of [`${tag}LAB`, `${tag}A`, `${tag}B`])
      if (code.endsWith("LAB") || random(4)) sources.set(code, source);
  }
  const choices = [...sources].map(([name, source]): Choice => ({ kind: "unit", name, from: [source] }));
  const shuffled = sortedBy(
    choices.map((choice) => ({ choice, key: String(random(1000)) })),
    ({ key }) => key,
  ).map(({ choice }) => choice);
  const isThere = (code: string) => sources.has(code) || ["LAB", "OLD"].includes(code);
  const buttons = distinct(
    (await Promise.all(distinct([...sources.values()]).map((each) => buttonsAmong(each, isThere)))).flat(),
  ).sort();

  const pack = await planPack(choices, { into: base }, INLINE_WORK);
  expect(pack.failures).toEqual([]);
  const after = await mountedOn(base, pack);
  await requireRules(base, sources, after);
  expect(await buttonsAmong(after, isThere)).toEqual(buttons);
  const bytesOf = ({ files }: Pack) =>
    Promise.all([...files].map(async ([key, { file }]) => [key, sha256(await readFile(file, INLINE_WORK))]));
  expect(await bytesOf(await planPack(shuffled, { into: base }, INLINE_WORK))).toEqual(await bytesOf(pack));

  const workspace = await workspaceOf(baseSpec);
  for (const choice of shuffled) {
    const own = await planPack([choice], await destinationOf(workspace, "base", INLINE_WORK), INLINE_WORK);
    expect((await addGameFiles(workspace, [], own, undefined, INLINE_WORK)).conflicts).toEqual([]);
  }
  const drafted = await loadGame(workspace.game, INLINE_WORK);
  await requireRules(base, sources, drafted);
  expect(await buttonsAmong(drafted, isThere)).toEqual(buttons);
  expect(drafted.weapons.inUse.size).toBe(after.weapons.inUse.size);
  const again = await planPack(choices, await destinationOf(workspace, "base", INLINE_WORK), INLINE_WORK);
  expect([...again.files.keys()]).toEqual([]);
});

/** Each alone, and thirty at a time. Gives the number of units. */
async function requireEveryUnit(spec: FolderSpec, base: LoadedGame) {
  const source = await load(spec);
  const codes = unitCodes(source).filter(
    (code) => !source.isStock(effectiveDefinition(source, "unit", code)!.copy.source) || !source.hasBaseGame,
  );
  const groups = [
    ...codes.map((code) => [code]),
    ...groupBy(codes, (code) => Math.floor(codes.indexOf(code) / 30)).values(),
  ];
  for (const group of groups) {
    const pack = await planPack(
      group.map((name) => ({ kind: "unit", name, from: [source] })),
      { into: base },
      INLINE_WORK,
    );
    expect(pack.failures).toEqual([]);
    const after = await mountedOn(base, pack);
    // What the source has lost to a clash, the pack gives back.
    const isWhole = (code: string) =>
      referencesOf(effectiveDefinition(source, "unit", code)!, source.game.profile).every(
        ({ target, key }) =>
          target.kind !== "weapon" ||
          source.inUse.has(key) ||
          !effectiveDefinition(source, "weapon", target.name),
      );
    await requireRules(base, new Map(group.filter(isWhole).map((code) => [code, source])), after);
    const there = new Set(unitCodes(after).map(foldCase));
    const isThere = (code: string) => there.has(foldCase(code));
    const own = (await buttonsAmong(source, isThere)).filter((pair) =>
      group.some((code) => pair.split(">").includes(foldCase(code))),
    );
    const kept = await buttonsAmong(after, isThere);
    const untold = own.filter(
      (pair) =>
        !kept.includes(pair) && !foldCase(pack.warnings.join()).includes(pair.replace(">", " cannot build ")),
    );
    expect(untold).toEqual([]);
  }
  return codes.length;
}

const example = async (): Promise<Contents> =>
  Object.fromEntries((await exampleFiles()).map(({ path, bytes }) => [path, bytes]));

test("every unit of the example holds the rules", async () => {
  const spec = await example();
  expect(await requireEveryUnit(spec, await load({ "totala1.hpi": spec["totala1.hpi"] }))).toBeGreaterThan(1);
});

describe.runIf(hasSamples)("the real samples", () => {
  test("every unit holds the rules", async () => {
    const base = await load({ "totala1.hpi": (await example())["totala1.hpi"] });
    expect(await requireEveryUnit(specOfFolder(join(SAMPLES, "ta")), base)).toBe(279);
  }, 300_000);
});
