import { windows1252fromString, windows1252toString } from "@exodus/bytes/single-byte.js";
import { HpiError } from "./error.ts";

/** Windows-1252, the games' code page. Every byte is one character, so offsets carry over. */
export function decodeText(bytes: Uint8Array): string {
  return windows1252toString(bytes);
}

export function encodeText(text: string): Uint8Array<ArrayBuffer> {
  try {
    return windows1252fromString(text);
  } catch {
    const foreign = Array.from(text).find((character) => !CODE_PAGE.includes(character)) ?? "";
    throw new HpiError("bad-name", `the game's code page (Windows-1252) has no "${foreign}"`);
  }
}

export const CODE_PAGE = decodeText(Uint8Array.from({ length: 256 }, (_, byte) => byte));
/** Text whose code units are its Windows-1252 bytes, so that `compareText` orders it byte by byte. */
export function byteOrderKey(text: string): string {
  return text.replace(/[\u0100-\uffff]/g, (character) => {
    const byte = CODE_PAGE.indexOf(character);
    return byte < 0 ? character : String.fromCharCode(byte);
  });
}
