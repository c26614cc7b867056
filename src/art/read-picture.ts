// PNG, JPEG, BMP and PCX, told by their first bytes. Sizes are checked before a library sees them.
import decodeBmp from "decode-bmp";
import { decode as decodePng, type DecodedPng } from "fast-png";
import { Unzlib } from "fflate";
import { JPG } from "image-size/types/jpg";
import jpeg from "jpeg-js";
import { HpiError, messageOf } from "../bytes/error.ts";
import { concatBytes } from "../bytes/source.ts";
import { decodeText } from "../bytes/text.ts";
import { pictureFormatOf, type PictureFormat } from "../formats/file-kinds.ts";
import { ASSET_LIMITS } from "../formats/limits.ts";
import { parsePcx, readPcxHeader } from "../formats/pcx/pcx.ts";
import { clearPicture, requirePictureSize, type Picture, type Size } from "../formats/picture.ts";

const NEEDED_CHUNKS = ["IHDR", "PLTE", "tRNS", "IDAT", "IEND"];
/** An Exif orientation. */
const UPSIDE_DOWN = 4;
const INFLATE_STEP = 16 * 1024;
const JPEG_MARKER = { jfif: 0xe0, adobe: 0xee, scan: 0xda, frames: [0xc0, 0xc1, 0xc2] };

export interface ReadPicture extends Picture {
  /** Of a PNG that has a palette: that as RGB, and each pixel's number. */
  indexed?: { palette: Uint8Array; indices: Uint8Array };
}

interface Reader {
  sizeOf: (bytes: Uint8Array) => Size;
  read: (bytes: Uint8Array) => ReadPicture;
}

const READERS: Record<PictureFormat, Reader> = {
  PNG: { sizeOf: pngSize, read: readPng },
  JPEG: { sizeOf: (bytes) => JPG.calculate(bytes), read: readJpeg },
  BMP: { sizeOf: bmpSize, read: readBmp },
  PCX: { sizeOf: readPcxHeader, read: parsePcx },
};

/** From its header alone. */
export function readPictureSize(bytes: Uint8Array): Size {
  const { width, height } = withReader(bytes, ({ sizeOf }) => sizeOf(bytes));
  requirePictureSize(width, height);
  if (width * height === 0) throw new HpiError("damaged", "it has no pixels");
  return { width, height };
}

/** Such a picture has few colours, so it is quickly put in the game's. */
export function isPngWithPalette(bytes: Uint8Array): boolean {
  return pictureFormatOf(bytes) === "PNG" && bytes[25] === 3;
}

export function readPicture(bytes: Uint8Array): ReadPicture {
  readPictureSize(bytes);
  return withReader(bytes, ({ read }) => read(bytes));
}

function withReader<T>(bytes: Uint8Array, use: (reader: Reader) => T): T {
  const format = pictureFormatOf(bytes);
  if (!format) throw new HpiError("unsupported", "it is not a PNG, JPEG, BMP or PCX picture");
  try {
    return use(READERS[format]);
  } catch (error) {
    if (error instanceof HpiError) throw error;
    throw new HpiError("damaged", `it cannot be read as a ${format} (${messageOf(error)})`);
  }
}

function viewOf({ buffer, byteOffset, length }: Uint8Array): DataView {
  return new DataView(buffer, byteOffset, length);
}

function readJpeg(bytes: Uint8Array): Picture {
  const maxResolutionInMP = ASSET_LIMITS.picturePixels / 1e6;
  const { width, height, data } = jpeg.decode(bytes, {
    useTArray: true,
    tolerantDecoding: false,
    maxResolutionInMP,
    colorTransform: isStoredAsRgb(bytes) ? false : undefined,
  });
  return upright({ width, height, rgba: new Uint8ClampedArray(data) }, JPG.calculate(bytes).orientation);
}

/**
 * jpeg-js takes any three channels for YCbCr. This goes by the signs that libjpeg does, in its order: a JFIF header,
 * the transform in Adobe's header, and the channels' names. A segment is 0xFF, a marker, a u16 length and data.
 */
function isStoredAsRgb(bytes: Uint8Array): boolean {
  let [hasJfif, channels] = [false, ""];
  let transform: number | undefined;
  for (let at = 2; at + 4 <= bytes.length && bytes[at + 1] !== JPEG_MARKER.scan;) {
    const marker = bytes[at + 1];
    if (bytes[at] !== 0xff || marker === 0xff || marker === 0) {
      at++;
      continue;
    }
    const data = bytes.subarray(at + 4, (at += 2 + viewOf(bytes).getUint16(at + 2)));
    const name = decodeText(data.subarray(0, 5));
    hasJfif ||= marker === JPEG_MARKER.jfif && name === "JFIF\0";
    if (marker === JPEG_MARKER.adobe && name === "Adobe") transform = data.at(11);
    if (!JPEG_MARKER.frames.includes(marker)) continue;
    if (data[0] !== 8) throw new HpiError("unsupported", `it is a ${data[0]}-bit JPEG. Save it as a PNG`);
    channels = decodeText(data.subarray(6).filter((_, place) => place % 3 === 0));
  }
  return (
    channels.length === 3 && !hasJfif && (transform === undefined ? channels === "RGB" : transform === 0)
  );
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

function bmpSize(bytes: Uint8Array): Size {
  const view = viewOf(bytes);
  if (view.getInt32(14, true) < 40) throw unusualBmp();
  return { width: view.getUint32(18, true), height: Math.abs(view.getInt32(22, true)) };
}

function unusualBmp(): HpiError {
  return new HpiError("unsupported", "it is a compressed, 16-bit or unusual BMP. Save it as a PNG");
}

/** decode-bmp takes rows from the bottom, straight after the palette, so it is given just that. */
function readBmp(bytes: Uint8Array): Picture {
  const view = viewOf(bytes);
  const [start, headerSize, width, signedHeight, packing, colours] = [10, 14, 18, 22, 30, 46].map((at) =>
    view.getInt32(at, true),
  );
  const [height, bits] = [Math.abs(signedHeight), view.getUint16(28, true)];
  const hasUsualMasks = packing === 3 && bits === 32 && view.getUint32(54, true) === 0xff0000;
  if (bits === 16 || (packing !== 0 && !hasUsualMasks)) throw unusualBmp();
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

function pngSize(bytes: Uint8Array): Size {
  return { width: viewOf(bytes).getUint32(16), height: viewOf(bytes).getUint32(20) };
}

/** fast-png inflates whatever it is given, so that is measured first, and other chunks are left out. */
function checkedPng(bytes: Uint8Array): Uint8Array {
  const view = viewOf(bytes);
  const { width, height } = pngSize(bytes);
  // fast-png puts their pixels in the wrong places.
  if (bytes[24] < 8 && bytes[28] === 1)
    throw new HpiError(
      "unsupported",
      "it is an interlaced PNG of 16 colours or fewer. Save it without interlacing",
    );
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
    indices: new Uint8Array(samples),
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
