import type { Bytes } from "../../bytes/source.ts";
import { encodeText } from "../../bytes/text.ts";

export interface TdfDraft {
  [name: string]: string | number | TdfDraft;
}

export function writeTdf(sections: TdfDraft, comment?: string): Bytes {
  return writeText([...(comment ? [`// ${comment}`, ""] : []), ...tdfLines(sections), ""].join("\n"));
}

function tdfLines(draft: TdfDraft): string[] {
  return Object.entries(draft).flatMap(([name, value]) =>
    typeof value === "object"
      ? [`[${name}]`, ...["{", ...tdfLines(value), "}"].map((line) => `\t${line}`)]
      : [`${name}=${value};`],
  );
}

/** With Windows' line ends. */
export function writeText(text: string): Bytes {
  return encodeText(text.replaceAll("\n", "\r\n"));
}

/** `{ GADGET0: …, GADGET1: … }` and the like. */
export function numbered(prefix: string, items: (TdfDraft | string)[], first = 0): TdfDraft {
  return Object.fromEntries(items.map((item, index) => [`${prefix}${first + index}`, item]));
}
