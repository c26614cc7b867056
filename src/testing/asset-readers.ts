import { parseCob } from "../assets/cob.ts";
import { decodeGafFrame } from "../assets/gaf-frame.ts";
import { parseGaf } from "../assets/gaf.ts";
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

const GREYS = greyPalette();
const CORNER = { left: 0, top: 0, width: 128, height: 128 };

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
  gaf: (bytes) =>
    parseGaf(bytes).entries.map(({ frames }) =>
      frames.map((frame) => decodeGafFrame(bytes, frame, GREYS).width),
    ),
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
