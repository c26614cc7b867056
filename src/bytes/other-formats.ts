import { extensionOf } from "./paths.ts";

export const [ZIP, RAR, SEVEN_ZIP] = ["a zip file", "a RAR archive", "a 7z archive"];

/** What mods are shipped in, apart from the games' own archives: how each starts, and its extensions. */
const FORMATS = [
  { name: ZIP, start: "PK", extensions: ["zip"] },
  { name: RAR, start: "Rar!", extensions: ["rar"] },
  { name: SEVEN_ZIP, start: "7z\xbc\xaf", extensions: ["7z"] },
  { name: "a gzip archive", start: "\x1f\x8b", extensions: ["gz", "tgz"] },
  { name: "a bzip2 archive", start: "BZh", extensions: ["bz2"] },
  { name: "an xz archive", start: "\xfd7zXZ", extensions: ["xz"] },
  { name: "a tar archive", extensions: ["tar"] },
  { name: "one piece of a split archive", extensions: ["001"] },
];

/** As in "a RAR archive". */
export function formatOfBytes(head: Uint8Array): string | undefined {
  const text = String.fromCharCode(...head.subarray(0, 16));
  return FORMATS.find(({ start }) => start && text.startsWith(start))?.name;
}

export function formatOfName(path: string): string | undefined {
  return FORMATS.find(({ extensions }) => extensions.includes(extensionOf(path)))?.name;
}

/** By its name, a zip, a RAR or a 7z: a download that opens as a folder. */
export function isZipLike(path: string): boolean {
  return [ZIP, RAR, SEVEN_ZIP].includes(formatOfName(path) ?? "");
}
