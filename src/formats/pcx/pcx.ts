// 0        u8 0x0A, version, encoding (1: runs), bits for each plane
// 4        u16 left, top, right, bottom (inclusive)
// 65       u8 planes, u16 bytes in a row of one plane
// 128      rows; with three planes, each is a row of red, of green and of blue
// end-769  0x0C, which the game does not look for, and 256 × RGB (one plane only)
import { HpiError } from "../../bytes/error.ts";
import { countOf } from "../../wording/format.ts";
import { assetCursor } from "../asset-cursor.ts";
import { PALETTE_SIZE, type Palette } from "../pal/palette.ts";
import {
  applyPalette,
  clearPicture,
  cropPicture,
  requirePictureSize,
  type Picture,
  type Size,
} from "../picture.ts";

const HEADER_SIZE = 128;
const RUN = 0xc0;
const PALETTE_MARK = 0x0c;
const MAX_RUN_LENGTH = 63;

export interface PcxPicture extends Picture {
  /** Absent from a 24-bit picture. */
  palette?: Palette;
}

interface PcxHeader extends Size {
  planes: number;
  rowBytes: number;
}

export function parsePcx(bytes: Uint8Array): PcxPicture {
  const header = readPcxHeader(bytes);
  const { width, height, planes, rowBytes } = header;
  requirePictureSize(width, height);
  requirePictureSize(rowBytes, height);
  if (planes === 3) return joinPlanes(expandRuns(bytes.subarray(HEADER_SIZE), rowBytes * 3 * height), header);

  const indices = expandRuns(bytes.subarray(HEADER_SIZE, -PALETTE_SIZE), rowBytes * height);
  // With one byte lost, the mark would pass for the first colour and shift all the others.
  if (
    bytes.at(-PALETTE_SIZE) === PALETTE_MARK &&
    countPixels(bytes, bytes.length - PALETTE_SIZE) === indices.length
  )
    throw cutShort();
  const palette = new Uint8Array(bytes.subarray(-PALETTE_SIZE));
  const padded = { width: rowBytes, height, indices };
  return { ...applyPalette(cropPicture(padded, width, height), palette), palette };
}

/** The palette of an 8-bit picture. Only its pixels can show that the last bytes are one, and not a cut. */
export function parsePcxPalette(bytes: Uint8Array): Palette {
  const { palette } = parsePcx(bytes);
  if (!palette) throw new HpiError("unsupported", "a 24-bit PCX has no palette");
  return palette;
}

/** Fails on a picture that the game would not show as it is. */
export function requireGamePcx(bytes: Uint8Array): void {
  const { width, height, planes, rowBytes } = readPcxHeader(bytes);
  if (planes !== 1) throw new HpiError("unsupported", "it has 24-bit colour, and the game takes only 8-bit");
  if (rowBytes > width)
    throw new HpiError(
      "unsupported",
      `its rows are padded from ${width} to ${rowBytes} bytes, so the game draws it sheared`,
    );
  if (countPixels(bytes, bytes.length - PALETTE_SIZE) < width * height) throw cutShort();
}

function countPixels(bytes: Uint8Array, end: number): number {
  let pixels = 0;
  for (let at = HEADER_SIZE; at < end; at++) pixels += bytes[at] >= RUN ? bytes[at++] & MAX_RUN_LENGTH : 1;
  return pixels;
}

function cutShort(): HpiError {
  return new HpiError("damaged", "its pixels end before the picture does; it may be cut short");
}

export function readPcxHeader(bytes: Uint8Array): PcxHeader {
  const file = assetCursor(bytes, "a PCX", HEADER_SIZE);
  const [mark, , encoding, bits] = file.bytes(4);
  if (mark !== 0x0a) throw file.error("it does not start with the byte 0x0A, as a PCX must");
  const [left, top, right, bottom] = [file.u16(), file.u16(), file.u16(), file.u16()];
  const [planes, rowBytes] = [file.seek(65).u8(), file.u16()];
  if (encoding !== 1) throw new HpiError("unsupported", `PCX encoding ${encoding} is not supported`);
  if (bits !== 8 || (planes !== 1 && planes !== 3)) {
    const depth = `${countOf(planes, "plane")} of ${countOf(bits, "bit")}`;
    throw new HpiError("unsupported", `it has ${depth}; only 8-bit and 24-bit PCX are supported`);
  }
  const [width, height] = [right - left + 1, bottom - top + 1];
  if (width < 1 || height < 1) throw file.error(`its size is ${width} × ${height}`);
  // The game ignores the stated length of a row, so one that is too small does no harm.
  return { width, height, planes, rowBytes: Math.max(rowBytes, width) };
}

function expandRuns(packed: Uint8Array, size: number): Uint8Array {
  if (size > (packed.length / 2) * MAX_RUN_LENGTH) throw cutShort();
  const expanded = new Uint8Array(size);
  for (let from = 0, to = 0; to < size;) {
    const isRun = packed[from] >= RUN;
    const count = isRun ? packed[from++] & MAX_RUN_LENGTH : 1;
    if (from >= packed.length) throw cutShort();
    const value = packed[from++];
    for (const end = Math.min(to + count, size); to < end;) expanded[to++] = value;
  }
  return expanded;
}

function joinPlanes(rows: Uint8Array, { width, height, rowBytes }: PcxHeader): Picture {
  const picture = clearPicture(width, height);
  for (let y = 0, to = 0; y < height; y++) {
    for (let x = 0; x < width; x++) {
      for (let plane = 0; plane < 3; plane++) picture.rgba[to++] = rows[(y * 3 + plane) * rowBytes + x];
      picture.rgba[to++] = 255;
    }
  }
  return picture;
}
