// PNG, JPEG, BMP and PCX, told by their first bytes. Sizes are checked before a library sees them.
import decodeBmp from "decode-bmp";
import { decode as decodePng, hasPngSignature, type DecodedPng } from "fast-png";
import { Unzlib } from "fflate";
import { JPG } from "image-size/types/jpg";
import jpeg from "jpeg-js";
import { HpiError, messageOf } from "../bytes/error.ts";
import { concatBytes } from "../bytes/source.ts";
import { decodeText } from "../bytes/text.ts";
import { ASSET_LIMITS } from "../formats/limits.ts";
import { parsePcx } from "../formats/pcx/pcx.ts";
import { clearPicture, requirePictureSize, type Picture } from "../formats/picture.ts";

const NEEDED_CHUNKS = ["IHDR", "PLTE", "tRNS", "IDAT", "IEND"];
/** An Exif orientation. */
const UPSIDE_DOWN = 4;
const INFLATE_STEP = 16 * 1024;

export interface ReadPicture extends Picture {
  /** Of a PNG that has a palette: that as RGB, and each pixel's number. */
  indexed?: { palette: Uint8Array; indices: Uint8Array };
}

export function readPicture(bytes: Uint8Array): ReadPicture {
  const [kind, read] = hasPngSignature(bytes)
    ? ["PNG", readPng]
    : bytes[0] === 0xff && bytes[1] === 0xd8
      ? ["JPEG", readJpeg]
      : decodeText(bytes.subarray(0, 2)) === "BM"
        ? ["BMP", readBmp]
        : ["PCX", bytes[0] === 0x0a ? parsePcx : undefined];
  if (!read) throw new HpiError("unsupported", "it is not a PNG, JPEG, BMP or PCX picture");
  try {
    const picture = read(bytes);
    if (picture.width * picture.height === 0) throw new HpiError("damaged", "it has no pixels");
    return picture;
  } catch (error) {
    if (error instanceof HpiError) throw error;
    throw new HpiError("damaged", `it cannot be read as a ${kind} (${messageOf(error)})`);
  }
}

function viewOf({ buffer, byteOffset, length }: Uint8Array): DataView {
  return new DataView(buffer, byteOffset, length);
}

function readJpeg(bytes: Uint8Array): Picture {
  const header = JPG.calculate(bytes);
  requirePictureSize(header.width, header.height);
  const maxResolutionInMP = ASSET_LIMITS.picturePixels / 1e6;
  const { width, height, data } = jpeg.decode(bytes, {
    useTArray: true,
    tolerantDecoding: false,
    maxResolutionInMP,
  });
  return upright({ width, height, rgba: new Uint8ClampedArray(data) }, header.orientation);
}

/** A camera stores the rows as its sensor lay, and gives an Exif orientation from 1 to 8. */
function upright(stored: Picture, orientation = 1): Picture {
  if (orientation < 2 || orientation > 8) return stored;
  const { width, height } = stored;
  const isSideways = orientation > 4;
  const [flipsX, flipsY] = [[2, 3, 7, 8].includes(orientation), [3, 4, 6, 7].includes(orientation)];
  const picture = isSideways ? clearPicture(height, width) : clearPicture(width, height);
  const [from, to] = [stored, picture].map(({ rgba }) => new Uint32Array(rgba.buffer));
  for (let y = 0; y < height; y++) {
    const row = (flipsY ? height - 1 - y : y) * width;
    for (let x = 0; x < width; x++)
      to[isSideways ? x * height + y : y * width + x] = from[row + (flipsX ? width - 1 - x : x)];
  }
  return picture;
}

/** decode-bmp takes rows from the bottom, straight after the palette, so it is given just that. */
function readBmp(bytes: Uint8Array): Picture {
  const view = viewOf(bytes);
  const [start, headerSize, width, signedHeight, packing, colours] = [10, 14, 18, 22, 30, 46].map((at) =>
    view.getInt32(at, true),
  );
  const [height, bits] = [Math.abs(signedHeight), view.getUint16(28, true)];
  const hasUsualMasks = packing === 3 && bits === 32 && view.getUint32(54, true) === 0xff0000;
  if (headerSize < 40 || bits === 16 || (packing !== 0 && !hasUsualMasks))
    throw new HpiError("unsupported", "it is a compressed, 16-bit or unusual BMP. Save it as a PNG");
  requirePictureSize(width >>> 0, height);
  if (start + (width * height * bits) / 8 > bytes.length) throw new HpiError("damaged", "it is cut short");
  const paletteSize = bits > 8 ? 0 : colours || 2 ** bits;
  const plain = concatBytes([bytes.subarray(0, 14 + headerSize + 4 * paletteSize), bytes.subarray(start)]);
  viewOf(plain).setInt32(22, height, true);
  viewOf(plain).setInt32(46, paletteSize, true);
  const rgba = new Uint8ClampedArray(decodeBmp(plain).data);
  // Most programs leave the fourth byte of a 32-bit pixel at 0.
  if (rgba.every((value, at) => at % 4 < 3 || value === 0))
    for (let at = 3; at < rgba.length; at += 4) rgba[at] = 255;
  return upright({ width, height, rgba }, signedHeight < 0 ? UPSIDE_DOWN : undefined);
}

/** fast-png inflates whatever it is given, so that is measured first, and other chunks are left out. */
function checkedPng(bytes: Uint8Array): Uint8Array {
  const view = viewOf(bytes);
  const [width, height] = [view.getUint32(16), view.getUint32(20)];
  requirePictureSize(width, height);
  let room = (width * 8 + 8) * (height + 8);
  const inflater = new Unzlib(({ length }) => {
    if ((room -= length) < 0) throw new HpiError("damaged", "it holds more data than its size accounts for");
  });
  const kept = [bytes.subarray(0, 8)];
  for (let at = 8, name = ""; name !== "IEND";) {
    const end = at + 12 + (at + 12 > bytes.length ? 0 : view.getUint32(at));
    if (end > bytes.length) throw new HpiError("damaged", "it is cut short");
    name = decodeText(bytes.subarray(at + 4, at + 8));
    if (name === "IHDR" && at > 8) throw new HpiError("damaged", "it has two headers");
    if (NEEDED_CHUNKS.includes(name)) kept.push(bytes.subarray(at, end));
    for (let from = at + 8; name === "IDAT" && from < end - 4; from += INFLATE_STEP)
      inflater.push(bytes.subarray(from, Math.min(from + INFLATE_STEP, end - 4)));
    at = end;
  }
  if ((width * 8 + 8) * (height + 8) - room < (width * height * bytes[24]) / 8)
    throw new HpiError("damaged", "its pixels end before the picture does");
  return concatBytes(kept);
}

function readPng(bytes: Uint8Array): ReadPicture {
  const png = decodePng(checkedPng(bytes), { checkCrc: true });
  const { width, height, depth, channels, transparency } = png;
  const palette = channels === 1 ? png.palette : undefined;
  const [picture, samples, scale] = [clearPicture(width, height), samplesOf(png), 255 / (2 ** depth - 1)];
  const { rgba } = picture;
  for (let pixel = 0; pixel < width * height; pixel++) {
    const from = pixel * channels;
    const listed = palette && (palette.at(samples[from]) ?? [0, 0, 0]);
    for (let part = 0; part < 3; part++)
      rgba[pixel * 4 + part] = listed?.[part] ?? samples[from + (channels > 2 ? part : 0)] * scale;
    const isKeyed = transparency?.every((value, part) => samples[from + part] === value);
    rgba[pixel * 4 + 3] =
      listed?.at(3) ?? (channels % 2 === 0 ? samples[from + channels - 1] * scale : isKeyed ? 0 : 255);
  }
  const indexed = palette && {
    palette: Uint8Array.from(palette.flatMap((colour) => colour.slice(0, 3))),
    indices: Uint8Array.from(samples),
  };
  return { ...picture, indexed };
}

/** Under 8 bits, the library leaves them packed, in rows of whole bytes. */
function samplesOf({ data, width, height, depth }: DecodedPng): DecodedPng["data"] {
  if (depth >= 8) return data;
  const rowBits = Math.ceil((width * depth) / 8) * 8;
  return new Uint8Array(width * height).map((_, pixel) => {
    const bit = Math.floor(pixel / width) * rowBits + (pixel % width) * depth;
    return (data[bit >> 3] >> (8 - depth - (bit & 7))) & (2 ** depth - 1);
  });
}
