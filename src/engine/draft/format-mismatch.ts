// Which files from outside cannot go into the draft as they are. Their contents decide that.
import { asBadInput, ignoringBadInput } from "../../bytes/error.ts";
import { extensionOf } from "../../bytes/paths.ts";
import { blobSource, concatBytes, type Bytes } from "../../bytes/source.ts";
import { requireDraftSize } from "../../draft/draft.ts";
import { otherKindOf, pictureFormatOf, startsAsText, type PictureFormat } from "../../formats/file-kinds.ts";
import { parseFnt } from "../../formats/fnt/fnt.ts";
import { readAnyPalette } from "../../formats/pal/any-palette.ts";
import { PALETTE_SIZE, paletteKindOf, SAFE_INDICES, type Palette } from "../../formats/pal/palette.ts";
import { parsePcx, type PcxPicture } from "../../formats/pcx/pcx.ts";
import { isTextPath } from "../../formats/text-files.ts";
import { requireSound } from "../../formats/wav/game-wav.ts";
import { parseWav } from "../../formats/wav/wav.ts";
import { artKindOf, gamePathFor, UNIT_PICTURE_SIDE } from "../../game/art-paths.ts";
import { inspectBytes, type AssetFacts } from "../../game/asset-facts.ts";
import type { Work } from "../../jobs/work.ts";
import type { MountedGame } from "../../layering/mount-game.ts";
import { formatNumber } from "../../wording/format.ts";
import { choosePalette, type PaintRequest } from "../previews/palettes.ts";

/** A palette of 6 bits a channel is off by up to this much. */
const COLOUR_TOLERANCE = 3;
const [MIN_USUAL_RATE, MAX_USUAL_RATE] = [4000, 48_000];

/** A file that is held back until the user says what to do with it. */
export interface FormatMismatch {
  name: string;
  file: Blob;
  /** Where it would go as it is. Absent where it would take the place of a file that works. */
  ownPath?: string;
  /** Where it would go once converted. */
  path: string;
  /** A clause. */
  why: string;
  /** Absent where we cannot convert it. */
  becomes?: "picture" | "sound" | "palette";
}

interface Arrival
  extends Required<Pick<FormatMismatch, "name" | "file" | "ownPath">>, Pick<PaintRequest, "kept"> {
  isReplacing?: boolean;
}

interface Verdict extends Pick<FormatMismatch, "becomes"> {
  /** Why the game cannot use it. */
  fault?: string;
  /** Why it is likely to look or sound wrong. */
  oddity?: string;
}

interface Case extends Pick<PaintRequest, "kept"> {
  bytes: Bytes;
  path: string;
  game: MountedGame;
  work: Work;
}

/** A judge may also throw bad input, for a file that is beyond converting. */
type Judge = (given: Case) => Verdict | Promise<Verdict>;

/** As the check sees it. That knows only Total Annihilation, to which the formats of Kingdoms are faults. */
async function inspected({ bytes, path, game }: Case): Promise<AssetFacts> {
  const facts = await inspectBytes(extensionOf(path).replace("taf", "gaf"), bytes);
  return game.profile.game === "kingdoms" && facts.isForKingdoms ? {} : facts;
}

async function judgeFormat(given: Case): Promise<Verdict> {
  return { fault: (await inspected(given)).fault };
}

async function judgePcx(given: Case): Promise<Verdict> {
  const { bytes, path, game, kept, work } = given;
  const [format, { fault }] = [pictureFormatOf(bytes), await inspected(given)];
  if (fault && !format) return { fault };
  if (fault && format !== "PCX") return { fault, becomes: "picture" };
  const picture = parsePcx(bytes);
  // Kingdoms has a palette for each side, and what it makes of such faults is not known.
  if (game.profile.game !== "ta") return { oddity: fault, becomes: "picture" };
  if (fault) return { fault, becomes: "picture" };

  const { colours, origin } = await choosePalette(game, kept, work);
  const { width, height } = picture;
  const side = UNIT_PICTURE_SIDE;
  const oddity =
    origin !== "greys" && !looksTheSameIn(colours, picture, bytes)
      ? "its palette is not the game's, so the game would show wrong colours"
      : artKindOf(path, game.profile) === "unit picture" && (width !== side || height !== side)
        ? `it is ${width} × ${height}, and a unit picture is ${side} × ${side}`
        : undefined;
  return { oddity, becomes: "picture" };
}

/** Real pictures differ from the game's palette in its system colours, and that is no sign of another palette. */
function looksTheSameIn(colours: Palette, { rgba, palette = colours }: PcxPicture, bytes: Bytes): boolean {
  const isNear = (a: number, b: number): boolean => Math.abs(a - b) <= COLOUR_TOLERANCE;
  const hasColour = (index: number): boolean =>
    [0, 1, 2].every((part) => isNear(palette[index * 3 + part], colours[index * 3 + part]));
  if (SAFE_INDICES.every(hasColour)) return true;
  const inGame = parsePcx(concatBytes([bytes.subarray(0, -PALETTE_SIZE), colours]));
  return inGame.rgba.every((value, at) => isNear(value, rgba[at]));
}

async function judgeGaf(given: Case): Promise<Verdict> {
  const [format, kind] = [pictureFormatOf(given.bytes), artKindOf(given.path, given.game.profile)];
  if (format) return { fault: `it is a ${format} picture`, becomes: kind && "picture" };
  const { fault, names, hasPackedFrames } = await inspected(given);
  if (kind === "texture" && hasPackedFrames && given.game.profile.game === "ta")
    return { fault: "it has compressed frames, which a model cannot draw" };
  return { fault, oddity: names?.size === 0 ? "it has no entries" : undefined };
}

async function judgeWav(given: Case): Promise<Verdict> {
  const { bytes } = given;
  const { fault, oddity } = await inspected(given);
  const known = await ignoringBadInput(() => parseWav(bytes));
  if (known && known.container !== "headerless") {
    const { sampleRate, hasOddChunk } = requireSound(bytes);
    const isRateUsual = sampleRate >= MIN_USUAL_RATE && sampleRate <= MAX_USUAL_RATE;
    return {
      fault:
        fault ?? (hasOddChunk ? "it has a part of odd size, at which the game stops reading" : undefined),
      oddity: isRateUsual
        ? oddity
        : `its rate is ${formatNumber(sampleRate)} Hz, far from that of the game's own sounds`,
      becomes: "sound",
    };
  }
  if (known && (await ignoringBadInput(() => requireSound(bytes))))
    return { oddity: "it has no WAV header, so it may play as noise", becomes: "sound" };
  // The browser knows more kinds of sound than we do.
  const mayBeSound = bytes.length > 0 && !otherKindOf(bytes, "wav") && !startsAsText(bytes);
  return { fault: fault ?? "it is not a WAV sound", becomes: mayBeSound ? "sound" : undefined };
}

function judgePalette({ bytes }: Case): Verdict {
  readAnyPalette(bytes);
  const faults = {
    game: pictureFormatOf(bytes) && "it is a PCX picture",
    text: "it is a palette in text, which the game cannot read",
    riff: "it is Microsoft's kind of palette, which the game cannot read",
  };
  return { fault: faults[paletteKindOf(bytes)], becomes: "palette" };
}

/** For the pictures that Kingdoms reads as they are. */
function judgeCommonPicture(wanted: PictureFormat): Judge {
  return ({ bytes }) => (pictureFormatOf(bytes) === wanted ? {} : { fault: `it is not a ${wanted} picture` });
}

/** By the extension of the path that a file is to have. */
const JUDGES = new Map<string, Judge>([
  ["pcx", judgePcx],
  ["gaf", judgeGaf],
  ["taf", judgeGaf],
  ["wav", judgeWav],
  ["pal", judgePalette],
  ["png", judgeCommonPicture("PNG")],
  ["jpg", judgeCommonPicture("JPEG")],
  ["bmp", judgeCommonPicture("BMP")],
  ["3do", judgeFormat],
  ["cob", judgeFormat],
  ["tnt", judgeFormat],
  ["fnt", ({ bytes }) => (parseFnt(bytes), {})],
]);

export function isGameFormat(path: string): boolean {
  return JUDGES.has(extensionOf(path));
}

async function verdictOn(file: Blob, given: Omit<Case, "bytes">): Promise<Verdict> {
  const judge = JUDGES.get(extensionOf(given.path));
  if (!judge) return {};
  requireDraftSize(file.size);
  // One that cannot be read is reported when it is copied.
  const bytes = await ignoringBadInput(() => blobSource(file).read(0, file.size));
  try {
    return bytes ? await judge({ ...given, bytes }) : {};
  } catch (error) {
    return { fault: asBadInput(error).reason };
  }
}

export async function findMismatch(
  game: MountedGame,
  { name, file, ownPath, isReplacing, kept }: Arrival,
  work: Work,
): Promise<FormatMismatch | undefined> {
  const path = gamePathFor(ownPath, game.profile) ?? ownPath;
  const { fault, oddity, becomes } = await verdictOn(file, { path, game, kept, work });
  const [from, to] = [name, path].map((each) => extensionOf(each).replace("jpeg", "jpg"));
  const isSameKind = from === to || to === "" || (isTextPath(path) && (isTextPath(name) || from === ""));
  const otherName = `it is ${from ? `a .${from} file` : "a file of no known kind"}, and the game needs a .${to}`;
  const why = fault ?? oddity ?? (isSameKind ? undefined : otherName);
  const mayBeKept = !(isReplacing && path === ownPath);
  return why === undefined
    ? undefined
    : { name, file, path, why, becomes, ownPath: mayBeKept ? ownPath : undefined };
}
