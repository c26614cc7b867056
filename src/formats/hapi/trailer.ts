import { decodeText, encodeText } from "../../bytes/text.ts";

export const TRAILER = encodeText("Copyright 1997 Cavedog Entertainment");

/** `end` is a file's last 36 bytes. The game accepts any four bytes as the year. */
export function isTrailer(end: Uint8Array): boolean {
  return /^Copyright .{4} Cavedog Entertainment$/s.test(decodeText(end));
}
