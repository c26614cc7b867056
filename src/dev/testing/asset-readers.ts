import { asBadInput } from "../../bytes/error.ts";
import { extensionOf } from "../../bytes/paths.ts";
import { memorySource } from "../../bytes/source.ts";
import { meshModel } from "../../formats/3do/model-mesh.ts";
import { parseModel } from "../../formats/3do/model.ts";
import { parseCob } from "../../formats/cob/cob.ts";
import { decodeGafFrame } from "../../formats/gaf/gaf-frame.ts";
import { listGaf, readGafEntries } from "../../formats/gaf/gaf.ts";
import { greyPalette, parsePalette } from "../../formats/pal/palette.ts";
import { parsePcx } from "../../formats/pcx/pcx.ts";
import { mapSchemas } from "../../formats/tdf/ota.ts";
import { parseTdf } from "../../formats/tdf/tdf.ts";
import { parseSct } from "../../formats/tnt/sct.ts";
import { paintTerrain } from "../../formats/tnt/terrain.ts";
import { parseTnt, type TntMap } from "../../formats/tnt/tnt.ts";
import { parseWav, toRiff, waveformPeaks } from "../../formats/wav/wav.ts";

const GREYS = greyPalette();
const CORNER = { left: 0, top: 0, width: 128, height: 128 };

export async function gafEntriesOf(bytes: Uint8Array) {
  return readGafEntries(memorySource(bytes), await listGaf(memorySource(bytes)));
}

/** For each extension, everything that a viewer would do with such a file. */
export const ASSET_READERS: Record<string, (bytes: Uint8Array) => unknown> = {
  tdf: parseTdf,
  fbi: parseTdf,
  gui: parseTdf,
  ota: (bytes) => mapSchemas(parseTdf(bytes)),
  pal: parsePalette,
  pcx: parsePcx,
  cob: parseCob,
  "3do": (bytes) => meshModel(parseModel(bytes), GREYS),
  async gaf(bytes) {
    for (const { frames } of await gafEntriesOf(bytes))
      for (const frame of frames) await decodeGafFrame(memorySource(bytes), frame, GREYS);
  },
  sct: (bytes) => paintTerrain(parseSct(bytes).terrain, GREYS, CORNER),
  tnt(bytes) {
    const map = parseTnt(bytes);
    return [[...placedFeatures(map)], map.terrain && paintTerrain(map.terrain, GREYS, CORNER)];
  },
  wav(bytes) {
    const sound = parseWav(bytes);
    return [waveformPeaks(sound, 100), toRiff(sound)];
  },
};

/** Why a viewer would refuse a file, if it would. */
export async function refusalOf(path: string, bytes: Uint8Array) {
  try {
    await ASSET_READERS[extensionOf(path)](bytes);
    return undefined;
  } catch (error) {
    return asBadInput(error).reason;
  }
}

export function* placedFeatures({ features, featureNames, width }: TntMap) {
  for (let cell = 0; cell < features.length; cell++) {
    if (features[cell] >= featureNames.length) continue;
    yield { name: featureNames[features[cell]], column: cell % width, row: Math.floor(cell / width) };
  }
}
