export const GAME_ENCODING = "windows-1252";

/** By the label that `TextDecoder` takes. */
export const ENCODINGS = {
  [GAME_ENCODING]: "Windows-1252",
  "utf-8": "UTF-8",
  "utf-16le": "UTF-16 LE",
  "utf-16be": "UTF-16 BE",
  "windows-1250": "Windows-1250 (Central European)",
  "windows-1251": "Windows-1251 (Cyrillic)",
  shift_jis: "Shift JIS",
  gbk: "GBK",
  big5: "Big5",
  "euc-kr": "EUC-KR",
};

export type Encoding = keyof typeof ENCODINGS;

/** The encoding that a byte order mark declares. It is told to the user, and never applied unasked. */
export function declaredEncoding([first, second, third]: Uint8Array): Encoding | undefined {
  if (first === 0xef && second === 0xbb && third === 0xbf) return "utf-8";
  if (first === 0xff && second === 0xfe) return "utf-16le";
  return first === 0xfe && second === 0xff ? "utf-16be" : undefined;
}

/** With one character for each line end, as the editor counts them. */
export function decodeLines(bytes: Uint8Array, encoding: Encoding): string {
  return new TextDecoder(encoding).decode(bytes).replaceAll("\r\n", "\n");
}
