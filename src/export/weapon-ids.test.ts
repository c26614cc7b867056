import { expect, test } from "vitest";
import { draftTexts, workspaceOf, type FolderSpec } from "../dev/testing/game-folders.ts";
import { section, unit, withBase } from "../dev/testing/made-games.ts";
import { cloneToDraft } from "../engine/definitions/cloning.ts";
import { addUnitToDraft } from "../engine/draft/draft-files.ts";
import { INLINE_WORK } from "../formats/hapi/runner.ts";
import { PROFILES, STOCK } from "../layering/profiles.ts";
import { DEFAULT_SETTINGS } from "../layering/settings.ts";

const RAISED = { ...STOCK, weaponLimit: 16_000 };

async function open(spec: FolderSpec, profile = RAISED) {
  const workspace = await workspaceOf(spec);
  workspace.choose({ settings: { ...DEFAULT_SETTINGS, profile } });
  const ids = async () =>
    Object.values(await draftTexts(workspace.draft))
      .join()
      .match(/(?<=\bID=)\d+/g);
  return { workspace, ids };
}

const weaponsUpTo = (last: number) => ({
  "weapons/all.tdf": Array.from({ length: last }, (_, at) => section(`W${at}`, { ID: at + 1 })).join(""),
});
const CLONE = { unit: "TANK", code: "FOX", copiesWeapons: true };

test.each(PROFILES.filter(({ game }) => game === "ta"))(
  "a clone gets ID 255 under $name",
  async (profile) => {
    const { units, weapons } = profile.folders;
    const { workspace, ids } = await open(
      {
        "a.ufo": {
          [`${units}/TANK.fbi`]: unit("TANK", { Weapon1: "GUN" })["units/TANK.fbi"],
          [`${weapons}/a.tdf`]: section("GUN", { ID: 1 }),
        },
      },
      profile,
    );
    await cloneToDraft(workspace, CLONE, INLINE_WORK);
    expect(await ids()).toEqual(["255"]);
  },
);

test("a clone is refused where only higher IDs are free for one of its weapons", async () => {
  const { workspace } = await open({
    "totala1.hpi": { ...weaponsUpTo(254), ...unit("TANK", { Weapon1: "W0", Weapon2: "W1" }) },
  });
  await expect(cloneToDraft(workspace, CLONE, INLINE_WORK)).rejects.toThrow(/W1 cannot get an ID.* 1 to 255/);
  expect(workspace.draft).toBeUndefined();
});

test("a package takes no ID above 255 with it", async () => {
  const mod = {
    ...unit("TANK", { Weapon1: "GUN" }),
    "weapons/TANK.tdf": section("GUN", { ID: 3000, range: 1 }),
  };
  const { workspace, ids } = await open(withBase({ "mod.ufo": mod }));
  await addUnitToDraft(workspace, { name: "TANK" }, INLINE_WORK);
  expect(await ids()).toEqual(["255"]);

  const full = await open({ "totala1.hpi": weaponsUpTo(255), "mod.ufo": mod });
  await expect(addUnitToDraft(full.workspace, { name: "TANK" }, INLINE_WORK)).rejects.toThrow("1 to 255");
});

test("a package gives no weapon the ID that another of its own keeps", async () => {
  const { workspace, ids } = await open({
    "totala1.hpi": weaponsUpTo(253),
    "mod.ufo": {
      ...unit("TANK", { Weapon1: "OWN", Weapon2: "SHARED" }),
      "weapons/TANK.tdf": section("OWN", { ID: 255, range: 1 }),
      "weapons/mod.tdf": section("SHARED", { ID: 254, range: 2 }),
    },
  });
  await addUnitToDraft(workspace, { name: "TANK" }, INLINE_WORK);
  expect((await ids())?.sort()).toEqual(["254", "255"]);
});
