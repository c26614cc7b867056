import { HpiError } from "../bytes/error.ts";
import { formatNumber } from "../wording/format.ts";

const MIB = 1024 * 1024;

/** The most that the asset parsers take on. Each is far above what the games' own files need. */
export const ASSET_LIMITS = {
  /** Of a file that is read whole to be shown or parsed. */
  wholeFileBytes: 64 * 1024 * 1024,
  tdfBytes: 4 * MIB,
  tdfDepth: 64,
  /** Of each severity, so that a flood of notes cannot hide a fatal problem. */
  tdfProblems: 100,
  nameBytes: 255,
  pictureSide: 16_384,
  picturePixels: 16 * MIB,
  /** Of a picture that is mapped to the palette. */
  importedPixels: 2 * MIB,
  gafEntries: 16_384,
  /** This and the model's counts are totals for the file, so shared pointers cannot multiply them. */
  gafFrames: 131_072,
  gafSubFrames: 4096,
  gafSubFrameDepth: 8,
  /** Pixels painted and packed bytes read for one frame, its sub-frames included. */
  gafFrameWork: 64 * MIB,
  /** Of all the frames of one GAF that is converted, to pictures or from them. A large file may have more. */
  convertedPixels: 256 * MIB,
  modelPieces: 4096,
  modelVertices: 500_000,
  modelFaces: 100_000,
  modelCorners: 400_000,
  /** Each texture of each piece is drawn by itself. */
  modelMeshes: 8192,
  /** Of all the textures of one model, in every team's colour. */
  modelTexturePixels: 16 * MIB,
  /** Pixels tried for one thumbnail. */
  modelRasterWork: 4 * MIB,
  /** In cells of 16 pixels. */
  mapSide: 4096,
  mapTiles: 65_536,
  mapFeatureNames: 16_384,
  /** Of each kind: scripts, pieces and sounds. */
  scriptNames: 4096,
  /** Of a COB that is decompiled, compiled or run. */
  scriptWords: 262_144,
  /** Run for all the actions of one saved model. */
  recordedInstructions: 5_000_000,
  /** Of one BOS or header. */
  sourceBytes: 8 * MIB,
  /** Read and made while one source is preprocessed, so runaway macros end. */
  sourceTokens: 2_000_000,
  includeFiles: 1024,
  /** Of includes, and of macros, inside each other. */
  includeDepth: 64,
  /** Of blocks and brackets. */
  sourceDepth: 1000,
  soundChannels: 8,
  soundRate: 384_000,
  soundChunks: 1024,
  /** Of a sound that is converted. */
  soundSeconds: 1200,
  /** Of a fingerprint, and of a GAF's index. */
  jsonValues: 8_000_000,
  jsonLists: 2_500_000,
} as const;

/** `what` is a plural, as in "frames". */
export function requireWithin(count: number, limit: number, what: string): void {
  if (count <= limit) return;
  throw new HpiError("limit", `it has ${formatNumber(count)} ${what}; the limit is ${formatNumber(limit)}`);
}
