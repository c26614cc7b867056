import { parseCob } from "../assets/cob.ts";
import { decodeGafFrame } from "../assets/gaf-frame.ts";
import { listGaf, readGafEntries } from "../assets/gaf.ts";
import { meshModel } from "../assets/model-mesh.ts";
import { parseModel } from "../assets/model.ts";
import { mapSchemas } from "../assets/ota.ts";
import { greyPalette, parsePalette } from "../assets/palette.ts";
import { parsePcx } from "../assets/pcx.ts";
import { parseSct } from "../assets/sct.ts";
import { parseTdf } from "../assets/tdf.ts";
import { paintTerrain } from "../assets/terrain.ts";
import { parseTnt, placedFeatures } from "../assets/tnt.ts";
import { parseWav, toRiff, waveformPeaks } from "../assets/wav.ts";
import { asBadInput } from "../bytes/error.ts";
import { extensionOf } from "../bytes/paths.ts";
import { memorySource } from "../bytes/source.ts";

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
