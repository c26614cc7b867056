import { beforeAll, expect, it } from "vitest";
import { extensionOf } from "../../bytes/paths.ts";
import { modelTextures } from "../../formats/3do/model-mesh.ts";
import { parseModel } from "../../formats/3do/model.ts";
import { parseCob } from "../../formats/cob/cob.ts";
import type { FileInMemory } from "../../formats/hapi/pack-files.ts";
import { mapSchemas } from "../../formats/tdf/ota.ts";
import { fieldValue } from "../../formats/tdf/tdf-document.ts";
import { parseTdf } from "../../formats/tdf/tdf.ts";
import { parseTnt } from "../../formats/tnt/tnt.ts";
import { archiveContents } from "../testing/archive-contents.ts";
import { ASSET_READERS, gafEntriesOf, refusalOf } from "../testing/asset-readers.ts";
import { sha256 } from "../testing/samples.ts";
import { exampleFiles } from "./example-files.ts";

let folder: FileInMemory[];
const files: FileInMemory[] = [];
const under = (pattern: RegExp) => files.filter(({ path }) => pattern.test(path));
const sectionsUnder = (pattern: RegExp) => under(pattern).flatMap(({ bytes }) => parseTdf(bytes).sections);
const valuesUnder = (pattern: RegExp, ...keys: string[]) =>
  sectionsUnder(pattern).flatMap((section) => keys.flatMap((key) => fieldValue(section, key) ?? []));
const entriesUnder = async (pattern: RegExp) =>
  (await Promise.all(under(pattern).map(({ bytes }) => gafEntriesOf(bytes)))).flat();
const stemsUnder = (pattern: RegExp) => under(pattern).map(({ path }) => ({ name: path.split(/[/.]/)[1] }));

beforeAll(async () => {
  folder = await exampleFiles();
  for (const file of folder) {
    const isArchive = /\.(hpi|ufo|ccx|gp3)$/.test(file.path);
    files.push(...(isArchive ? await archiveContents(file.bytes, file.path) : [file]));
  }
});

it("is the same every time", async () => {
  const hashes = (list: FileInMemory[]) => list.map(({ bytes }) => sha256(bytes));
  expect(hashes(await exampleFiles())).toEqual(hashes(folder));
});

it("holds only files that parse cleanly", async () => {
  for (const { path, bytes } of files.filter((file) => extensionOf(file.path) in ASSET_READERS)) {
    expect(await refusalOf(path, bytes), path).toBeUndefined();
  }
  expect(under(/\.(tdf|fbi|ota|gui)$/i).flatMap(({ bytes }) => parseTdf(bytes).problems)).toEqual([]);
});

it("refers to nothing that it lacks", async () => {
  const units = valuesUnder(/^units/, "UnitName");
  const references: [string[], { name: string }[]][] = [
    [units, stemsUnder(/\.COB$/)],
    [units, stemsUnder(/^unitpics/)],
    [valuesUnder(/^download/, "UNITMENU", "UNITNAME"), stemsUnder(/^units/)],
    [valuesUnder(/^(units|weapons|features)/, "Objectname", "model", "object"), stemsUnder(/^objects3d/)],
    [valuesUnder(/^units/, "Weapon1", "ExplodeAs", "SelfDestructAs"), sectionsUnder(/^weapons/)],
    [valuesUnder(/^units/, "Corpse"), sectionsUnder(/^features/)],
    [valuesUnder(/^units/, "SoundCategory"), sectionsUnder(/sound\.TDF/)],
    [valuesUnder(/^units/, "MovementClass"), valuesUnder(/moveinfo/, "Name").map((name) => ({ name }))],
    [
      valuesUnder(/\.TDF$/, "soundstart", "soundhit", "select1", "arrived1", "underattack"),
      stemsUnder(/^sounds/),
    ],
    [valuesUnder(/\.TDF$/, "explosiongaf", "waterexplosiongaf", "filename"), stemsUnder(/^anims/)],
    [valuesUnder(/\.TDF$/, "explosionart", "waterexplosionart", "seqname"), await entriesUnder(/^anims/)],
    [
      under(/\.3DO$/).flatMap(({ bytes }) => modelTextures(parseModel(bytes))),
      await entriesUnder(/^textures/),
    ],
    [parseTnt(under(/\.TNT$/)[0].bytes).featureNames, sectionsUnder(/^features/)],
    [parseCob(under(/LUMCOM\.COB/)[0].bytes).pieces, parseModel(under(/LUMCOM\.3DO/)[0].bytes).pieces],
  ];
  for (const [wanted, present] of references) {
    const names = present.map(({ name }) => name.toLowerCase());
    expect(wanted).not.toEqual([]);
    expect(wanted.filter((name) => !names.includes(name.toLowerCase()))).toEqual([]);
  }
});

it("starts its four players on dry land", () => {
  const { heights, width, seaLevel } = parseTnt(under(/\.TNT$/)[0].bytes);
  const [{ startPositions }] = mapSchemas(parseTdf(under(/\.OTA$/)[0].bytes));
  expect(startPositions.filter(({ x, z }) => heights[(z >> 4) * width + (x >> 4)] > seaLevel)).toHaveLength(
    4,
  );
});
