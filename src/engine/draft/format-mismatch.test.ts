import { ColorType, MagickFormat } from "@imagemagick/magick-wasm";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { concatBytes } from "../../bytes/source.ts";
import { encodeText } from "../../bytes/text.ts";
import { patched, u16, u32, u8 } from "../../dev/testing/asset-files.ts";
import { workspaceOf } from "../../dev/testing/game-folders.ts";
import { dotsGaf, indexed, palFile, pcxFile, signModel } from "../../dev/testing/made-art.ts";
import { writeOutside } from "../../dev/testing/outside-pictures.ts";
import { hasSamples, SAMPLES } from "../../dev/testing/samples.ts";
import { CLEAR, writeGaf } from "../../formats/gaf/write-gaf.ts";
import { readFile } from "../../formats/hapi/read-files.ts";
import { INLINE_WORK as WORK } from "../../formats/hapi/runner.ts";
import { parsePalette } from "../../formats/pal/palette.ts";
import { EFFECT_FORMAT, toRiff } from "../../formats/wav/wav.ts";
import { isGameFormat, findMismatch } from "./format-mismatch.ts";
import { addFilesToDraft, mismatchOfRename } from "./draft-files.ts";

const GAME = { "totala1.hpi": { "palettes/palette.pal": palFile(0) } };
const unitPicture = (green: number) =>
  pcxFile(green, ...new Array<number[]>(96).fill(new Array<number>(96).fill(40)));
const PCX = unitPicture(0);
const withColour = (index: number, bytes = PCX) =>
  patched(bytes, bytes.length - 768 + index * 3, u8(1, 99, 1));
const RGBA = Array.from({ length: 400 }, (_, at) => [at % 250, 200, at >> 1, 255]).flat();
const PAINTED = writeOutside(
  20,
  RGBA,
  MagickFormat.Pcx,
  (image) => void (image.colorType = ColorType.Palette),
);
const PNG = writeOutside(20, RGBA, MagickFormat.Png24);
const SAMPLES_OF_SOUND = u8(128, 100, 156, 128);
const wav = (more = {}) => toRiff({ ...EFFECT_FORMAT, samples: SAMPLES_OF_SOUND, ...more });
const WORDS = encodeText("These are only some words. ".repeat(40));
const PACKED = writeGaf([{ name: "a", frames: [indexed([1, CLEAR])] }]);
const picked = (path: string, bytes: Uint8Array) => [
  { path: path.split("/")[1], file: new Blob([new Uint8Array(bytes)]) },
];

describe.each(["replacing", "into"])("by %s", (way) => {
  async function bringIn(path: string, bytes: Uint8Array) {
    const workspace = await workspaceOf(GAME);
    const place = way === "into" ? { into: path.split("/")[0] } : { replacing: path };
    const { mismatches = [] } = await addFilesToDraft(
      workspace,
      { picked: picked(path, bytes), ...place },
      WORK,
    );
    return { mismatches, stored: workspace.draft?.files.length ?? 0 };
  }

  test.each<[string, string, Uint8Array, string?, boolean?]>([
    ["bitmaps/a.pcx", "palette is not the game's", PAINTED, "picture"],
    ["unitpics/a.pcx", "palette is not the game's", withColour(40), "picture"],
    ["unitpics/a.pcx", "a unit picture is 96 × 96", pcxFile(0, [40, 40]), "picture"],
    ["unitpics/a.pcx", "a PNG picture", PNG, "picture"],
    ["unitpics/a.pcx", "cut short", PCX.subarray(0, -1)],
    ["unitpics/a.pcx", "cut short", PCX.subarray(0, -100)],
    ["unitpics/a.pcx", "cut short", PCX.subarray(0, 200)],
    ["unitpics/a.pcx", "empty", u8()],
    ["unitpics/a.pcx", "text", WORDS],
    ["unitpics/a.pcx", "only 8-bit and 24-bit", patched(PCX, 3, u8(4))],
    ["sounds/a.wav", "empty", u8()],
    ["sounds/a.wav", "no sound", wav({ samples: u8() })],
    ["sounds/a.wav", "no sound", wav().subarray(0, 44)],
    ["sounds/a.wav", "not a WAV", WORDS],
    ["sounds/a.wav", "a PNG picture", PNG],
    ["sounds/a.wav", "fewer samples", wav().subarray(0, -1), "sound"],
    [
      "sounds/a.wav",
      "odd size",
      concatBytes([wav().subarray(0, 36), encodeText("note"), u32(1), u16(0), wav().subarray(36)]),
      "sound",
    ],
    ["sounds/a.wav", "1 Hz", wav({ sampleRate: 1 }), "sound"],
    ["sounds/a.wav", "no WAV header", SAMPLES_OF_SOUND, "sound"],
    ["anims/a.gaf", "a PCX picture", PCX, "picture"],
    ["anims/a.gaf", "outside the file", PACKED.subarray(0, -9)],
    ["anims/a.gaf", "no entries", new Uint8Array(99), undefined, true],
    ["textures/a.gaf", "a model cannot draw", PACKED],
    ["palettes/a.pal", "text", WORDS.subarray(0, 1024)],
    ["palettes/a.pal", "a PCX picture", PCX, "palette"],
    [
      "palettes/a.pal",
      "Microsoft's",
      concatBytes([encodeText("RIFF....PAL data"), u32(1028), u16(0x300, 256), palFile(0)]),
      "palette",
    ],
    ["objects3d/a.3do", "outside the file", signModel("a").subarray(0, 60)],
    ["scripts/a.cob", "not been compiled", WORDS],
    ["fonts/a.fnt", "empty", u8()],
    ["terrain/a.jpg", "not a JPEG", PNG],
  ])("case %#, %s, is held back: %s", async (path, why, bytes, becomes) => {
    const ownPath = way === "into" ? path : undefined;
    expect(await bringIn(path, bytes)).toMatchObject({
      stored: 0,
      mismatches: [{ why: expect.stringContaining(why) as string, becomes, ownPath }],
    });
  });

  test.each([
    ["unitpics/a.pcx", PCX],
    ["unitpics/unused-colour.pcx", withColour(41)],
    ["bitmaps/system-colour.pcx", withColour(5, pcxFile(0, [5, 40]))],
    ["sounds/a.wav", wav()],
    ["anims/a.gaf", PACKED],
    ["textures/a.gaf", dotsGaf({ a: [1] })],
    ["palettes/a.pal", palFile(3)],
  ])("%s goes in as it is", async (path, bytes) => {
    expect(await bringIn(path, bytes)).toEqual({ stored: 1, mismatches: [] });
  });
});

test("without the game's palette, a picture is held against the kept one, or a unit picture's", async () => {
  const addedTo = async (files: Record<string, Uint8Array>, kept?: number[]) =>
    (
      await addFilesToDraft(
        await workspaceOf(files),
        { picked: picked("unitpics/b.pcx", unitPicture(50)), into: "unitpics", kept },
        WORK,
      )
    ).added;
  expect(await addedTo({ "a.txt": WORDS }, [...parsePalette(palFile(0))])).toBe(0);
  expect(await addedTo({ "unitpics/a.pcx": PCX })).toBe(0);
  expect(await addedTo({ "unitpics/a.pcx": PCX }, [...parsePalette(palFile(50))])).toBe(1);
});

test("a file that moves to a folder with other needs is judged again", async () => {
  const workspace = await workspaceOf(GAME);
  await addFilesToDraft(workspace, { picked: picked("anims/a.gaf", PACKED), into: "anims" }, WORK);
  const whyAt = async (path: string) =>
    (await mismatchOfRename(workspace, { id: workspace.draft!.files[0].id, path }, WORK))?.why;
  expect([await whyAt("anims/b.gaf"), await whyAt("textures/a.gaf")]).toEqual([
    undefined,
    expect.stringContaining("cannot draw"),
  ]);
});

test.skipIf(!hasSamples).each([
  ["ta", [expect.stringMatching(/HONK.WAV: it has no WAV header/)]],
  ["kingdoms", [expect.stringMatching(/version.pcx: its rows are padded/)]],
])("the real files of %s fit their paths", async (folder, mismatches) => {
  const { game } = await workspaceOf(join(SAMPLES, folder));
  const held: string[] = [];
  const copies = game.files.listing(({ key }) => isGameFormat(key));
  for (const { file } of copies) {
    const mismatch = await findMismatch(
      game,
      { name: file.path, ownPath: file.path, file: new Blob([await readFile(file)]) },
      WORK,
    );
    if (mismatch) held.push(`${file.path}: ${mismatch.why}`);
  }
  expect([copies.length > 20, held]).toEqual([true, mismatches]);
});
