import { expect, test } from "vitest";
import { checkGame } from "../../check/check-game.ts";
import { layOut, paddedText, redRows, u16, u32, u8 } from "../../dev/testing/asset-files.ts";
import { inputsOf, openInto, workspaceOf } from "../../dev/testing/game-folders.ts";
import { sparseSource } from "../../dev/testing/made-archives.ts";
import { copyAt, signModel } from "../../dev/testing/made-art.ts";
import { unit, weapon, withBase } from "../../dev/testing/made-games.ts";
import { writeGaf } from "../../formats/gaf/write-gaf.ts";
import { INLINE_WORK } from "../../formats/hapi/runner.ts";
import { SILENT_JOB } from "../../jobs/job.ts";
import { animationFrame, animations, model, thumbnail } from "./art-previews.ts";

const SIZE = 239 * 1024 * 1024;

test("a GAF of 239 MB is listed, shown, used as a texture and checked, by reading a little of it", async () => {
  const [entry, frame] = [SIZE / 2, SIZE - 100];
  const source = sparseSource(SIZE, {
    0: u32(0x10100, 1, 0, entry),
    [entry]: layOut({ 0: [u16(1, 1), u32(0), paddedText("boom", 32), u32(frame, 2)] }),
    [frame]: layOut({ 0: [u16(2, 1, 0, 0), u8(9, 0, 0, 0), u32(0, frame + 24, 0), u8(5, 6)] }),
  });
  const mod = {
    ...unit("U", { Weapon1: "GUN" }),
    ...weapon("GUN", 9, { explosiongaf: "big", explosionart: "typo" }),
    "objects3d/sign.3do": signModel("boom"),
  };
  const large = ["anims/big.gaf", "textures/big.gaf"].map((path) => ({ path, size: SIZE, source }));
  const workspace = await workspaceOf({});
  await openInto(workspace, [[...(await inputsOf(withBase({ "mod.ufo": mod }))), ...large]], SILENT_JOB);
  const big = copyAt(workspace, "anims/big.gaf");

  expect(await animations(workspace, big, INLINE_WORK)).toMatchObject([
    { name: "boom", frames: [{ ticks: 2 }] },
  ]);
  expect(redRows(await animationFrame(workspace, { ...big, entry: 0, frame: 0 }, INLINE_WORK))).toEqual([
    "5 6",
  ]);
  expect(await thumbnail(workspace, { ...big, side: 64 }, INLINE_WORK)).toMatchObject({ width: 2 });
  expect((await model(workspace, copyAt(workspace, "objects3d/sign.3do"), INLINE_WORK)).missing).toEqual([]);
  expect((await checkGame(workspace.game, INLINE_WORK)).findings.map(({ message }) => message)).toEqual([
    expect.stringContaining("the entry typo of anims/big.gaf"),
  ]);
  expect(source.bytesRead).toBeLessThan(1024 * 1024);
});

test("a huge frame is shown by every other pixel, and saved with them all", async () => {
  const [width, height] = [2001, 1500];
  const indices = Uint8Array.from(
    { length: width * height },
    (_, at) => ((at % width) + 10 * Math.floor(at / width)) % 251,
  );
  const gaf = writeGaf([{ name: "vast", frames: [{ width, height, anchorX: 7, indices }] }]);
  const workspace = await workspaceOf({ "mod.ufo": { "anims/vast.gaf": gaf } });
  const request = { ...copyAt(workspace, "anims/vast.gaf"), entry: 0, frame: 0 };

  const shown = await animationFrame(workspace, { ...request, isForScreen: true }, INLINE_WORK);
  expect(shown).toMatchObject({ width: 1001, height: 750, box: { width, height, anchorX: 7 } });
  expect([0, 1, 1000, 1001].map((pixel) => shown.rgba[pixel * 4])).toEqual([0, 2, 2000 % 251, 20]);
  expect((await animationFrame(workspace, request, INLINE_WORK)).rgba.length).toBe(width * height * 4);
});
