import fc from "fast-check";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { like } from "../../dev/testing/checking.ts";
import {
  archiveOf,
  draftTexts,
  idOf,
  startDraft,
  workspaceOf,
  type Contents,
  type FolderSpec,
} from "../../dev/testing/game-folders.ts";
import { section, withBase } from "../../dev/testing/made-games.ts";
import { FIXTURES } from "../../dev/testing/samples.ts";
import { applyEvent, NO_DRAFT } from "../../draft/draft-history.ts";
import { packFiles } from "../../formats/hapi/pack-files.ts";
import { INLINE_WORK, INLINE_WORK as WORK } from "../../formats/hapi/runner.ts";
import { toRiff } from "../../formats/wav/wav.ts";
import { mountGame, type MountedGame } from "../../layering/mount-game.ts";
import { DEFAULT_SETTINGS } from "../../layering/settings.ts";
import type { Scope } from "../files/scope.ts";
import { Workspace } from "../workspace.ts";
import { addFilesToDraft, copyToDraft, startDraftFrom } from "./draft-files.ts";
import { changeDraft, draftLoss, undoDraft } from "./draft.ts";
import { winnerChanges } from "../archives/winner-changes.ts";

const edit = (workspace: Workspace, path: string, text = "mine") =>
  changeDraft(workspace, { commands: [{ kind: "put", files: [{ path, contents: new Blob([text]) }] }] });
const winnerOf = ({ game }: Workspace, path: string) => game.files.winner(path)?.source.kind;
const v2 = (contents: Contents) => archiveOf(contents, { format: "v2" });

describe("a new draft gets a free name that wins", async () => {
  test.each<[FolderSpec, string]>([
    [{ "a.ufo": { x: "" } }, "0-my-mod.ufo"],
    [{ "0-My-Mod.UFO": { x: "" } }, "!-my-mod.ufo"],
    [{ "!#a.ufo": { y: "" }, "b.hpi": { x: "" } }, "!!-my-mod.ufo"],
    [{ "btdata.ccx": { x: "" } }, "0-my-mod.ccx"],
    [{ "data.hpi": await v2({ x: "" }), "mod.ufo": await v2({ x: "" }) }, "zz-my-mod.ufo"],
    [{ "data.hpi": await v2({ x: "" }), "zzz.ufo": await v2({ x: "" }) }, "~-my-mod.ufo"],
  ])("%#: $1", async (spec, name) => {
    const workspace = await workspaceOf(spec);
    workspace.choose({ settings: { ...DEFAULT_SETTINGS, rule: "name" } });
    expect(draftLoss(workspace, { path: "x" })).toBeUndefined();
    await edit(workspace, "x");
    expect([workspace.draft?.name, winnerOf(workspace, "x"), workspace.game.off]).toEqual([
      name,
      "draft",
      [],
    ]);
  });
});

test("a sound of more bits or channels than the game's own is held back for converting", async () => {
  const workspace = await workspaceOf({ "a.ufo": { "docs/a.txt": "A" } });
  const sound = (path: string, channels: number, bitsPerSample: number) => ({
    path,
    file: new Blob([toRiff({ channels, bitsPerSample, sampleRate: 44_100, samples: new Uint8Array(36) })]),
  });
  const picked = [sound("cd.wav", 2, 16), sound("deep.wav", 1, 24), sound("wide.wav", 6, 16)];
  const { added, mismatches } = await addFilesToDraft(workspace, { picked, into: "sounds" }, WORK);
  expect([added, mismatches?.map(({ name, becomes }) => `${name} ${becomes!}`)]).toEqual([
    1,
    ["deep.wav sound", "wide.wav sound"],
  ]);
});

test("an edit that would lose says what wins: another name, or a draft of the .gp3", async () => {
  const workspace = await workspaceOf({ "rev31.gp3": { x: "x", y: "y" }, "a.ccx": { z: "" }, loose: "" });
  await edit(workspace, "x");
  expect(draftLoss(workspace, { path: "z" })).toMatchObject({
    winner: { name: "a.ccx" },
    betterName: "0-my-mod.ccx",
  });
  expect(draftLoss(workspace, { path: "loose" })).toMatchObject({ winner: { kind: "loose" } });
  const { winner, betterName } = draftLoss(workspace, { path: "x" })!;
  expect([winner.name, betterName]).toEqual(["rev31.gp3", undefined]);

  await startDraftFrom(workspace, { id: winner.id, keepFiles: true }, WORK);
  expect([workspace.draft?.name, await draftTexts(workspace.draft)]).toEqual([
    "rev31.gp3",
    { x: "mine", y: "y" },
  ]);
  expect([winnerOf(workspace, "x"), draftLoss(workspace, { path: "x" })]).toEqual(["draft", undefined]);
});

test("a draft of an archive changes only what differs from it", async () => {
  const workspace = await workspaceOf(withBase({}));
  await startDraftFrom(workspace, { id: idOf(workspace, "totala1.hpi") }, WORK);
  const changes = async () =>
    Object.values({ ...(await winnerChanges(workspace, {}, WORK)) }).flatMap(({ items }) =>
      items.map(({ what }) => what),
    );
  expect(await changes()).toEqual([]);
  await edit(workspace, "weapons/LASER.tdf", section("LASER", { ID: 2 }));
  expect(await changes()).toEqual(["weapons/LASER.tdf", "weapon LASER"]);
});

test("nothing in the draft is replaced unasked, and the same bytes are no conflict", async () => {
  const workspace = await workspaceOf({ "a.ufo": { x: "x", y: "y", z: "z" } });
  await startDraft(workspace, "0.ufo", { X: "m", y: "y" });
  const scope: Scope = { kind: "sources", ids: [idOf(workspace, "a.ufo")] };
  expect(await copyToDraft(workspace, { scope }, WORK)).toMatchObject({ added: 0, conflicts: ["x"] });
  expect(await draftTexts(workspace.draft)).toEqual({ X: "m", y: "y" });
  await copyToDraft(workspace, { scope, onConflict: "keep" }, WORK);
  expect(await draftTexts(workspace.draft)).toEqual({ X: "m", y: "y", z: "z" });
  const picked = [{ path: "x", file: new Blob(["disk"]) }];
  expect(await addFilesToDraft(workspace, { picked }, WORK)).toMatchObject({ conflicts: ["x"] });
  expect(await copyToDraft(workspace, { scope, onConflict: "replace" }, WORK)).toMatchObject({
    added: 1,
    replaced: 1,
  });
  await expect(addFilesToDraft(workspace, { picked, into: "../up" }, WORK)).rejects.toThrow(
    /not a path inside a mod/,
  );
});

test("a twin that a draft cannot hold is named", async () => {
  const workspace = await workspaceOf({ "t.ufo": readFileSync(join(FIXTURES, "odd/case-twins.ufo")) });
  const { files, id } = workspace.game.sources[0];
  const { added, leftOut } = await startDraftFrom(workspace, { id }, WORK);
  expect(leftOut).toEqual([like(/has the same name except for letter case/)]);
  expect(added).toBe(files.length - 1);
});

test("changes take turns, a failed one changes nothing, and the events rebuild the draft with its undo steps", async () => {
  const workspace = await workspaceOf({});
  await Promise.allSettled([
    edit(workspace, "a"),
    edit(workspace, "../b"),
    edit(workspace, "c"),
    undoDraft(workspace, { kind: "undo" }),
  ]);
  const rebuilt = await workspaceOf({});
  rebuilt.choose({ draftHistory: workspace.drafts.takeEvents().reduce(applyEvent, NO_DRAFT) });
  expect(await draftTexts(rebuilt.draft)).toEqual({ a: "mine" });
  await undoDraft(rebuilt, { kind: "redo" });
  expect(await draftTexts(rebuilt.draft)).toEqual({ a: "mine", c: "mine" });
});

test.each(["ta", "kingdoms"])(
  "in %s, merging only the draft again gives what a full mount gives",
  async (game) => {
    const pack = game === "ta" ? archiveOf : v2;
    const spec = { "b.ufo": await pack({ x: "", y: "" }), "d.ufo": await pack({ y: "", z: "" }), z: "" };
    const drafts = fc.array(
      fc.tuple(
        fc.constantFrom("a.ufo", "c.ufo", "d.ufo", "e.ufo", "e.txt"),
        fc.subarray(["w", "X", "y", "z"]),
      ),
    );
    const chains = ({ files }: MountedGame) =>
      files.sorted.map(({ key, copies, rivalWinner }) => [
        key,
        copies.map(({ source }) => source.id),
        rivalWinner?.source.id,
      ]);
    await fc.assert(
      fc.asyncProperty(drafts, fc.constantFrom("name", "date"), async (steps, rule) => {
        const workspace = await workspaceOf(spec);
        workspace.choose({ settings: { discScan: true, rule } });
        for (const [name, paths] of steps) {
          await startDraft(workspace, name, Object.fromEntries(paths.map((path) => [path, ""])));
          expect(chains(workspace.game)).toEqual(
            chains(mountGame(workspace.game.sources, workspace.game.settings)),
          );
        }
      }),
      { seed: 1997 },
    );
  },
);

test("in Kingdoms a changed file gets a date that wins, and a copied one keeps its own", async () => {
  const date = 4_000_000_000;
  const files = ["a.txt", "b.txt", "c.txt"].map((path) => ({ path, bytes: new Uint8Array(1), date }));
  const workspace = await workspaceOf({ "data.hpi": await packFiles(files, { format: "v2" }) });
  await copyToDraft(workspace, { scope: { kind: "everything" } }, INLINE_WORK);
  await edit(workspace, "a.txt");
  const old = new File(["old"], "old.txt", { lastModified: 1000 });
  await addFilesToDraft(
    workspace,
    { picked: [{ path: old.name, file: old }], replacing: "b.txt" },
    INLINE_WORK,
  );
  expect(workspace.draft?.files.map((file) => file.date - date)).toEqual([1, 1, 0]);
  expect([winnerOf(workspace, "a.txt"), winnerOf(workspace, "b.txt")]).toEqual(["draft", "draft"]);
});
