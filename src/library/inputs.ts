import { HpiError } from "../bytes/error.ts";
import { blobSource, memorySource, type ByteSource } from "../bytes/source.ts";
import { encodeText } from "../bytes/text.ts";
import { parseSettings } from "../engine/open/typed-settings.ts";
import type { PlainFile } from "../formats/hapi/archive.ts";
import type { PackOptions as WriterOptions } from "../formats/hapi/write-archive.ts";
import type { Settings } from "../layering/settings.ts";
import type { Data, FileInput, MountOptions, PackOptions } from "./types.ts";

/** Callers without types can pass anything. */
export function sourceOf(data: Data, path?: string): ByteSource {
  if (data instanceof Blob) return blobSource(data);
  if (data instanceof ArrayBuffer) return memorySource(new Uint8Array(data));
  if (ArrayBuffer.isView(data))
    return memorySource(new Uint8Array(data.buffer, data.byteOffset, data.byteLength));
  throw new HpiError("bad-option", "the data must be a Blob, a Uint8Array or an ArrayBuffer", { path });
}

export function plainFilesOf(inputs: Iterable<FileInput>): PlainFile[] {
  if (typeof inputs === "string")
    throw new HpiError("bad-option", "a list of files is needed here, not a path");
  return Array.from(inputs, ({ path, data, date }) => {
    const names = path.normalize("NFC").split(/[\\/]/);
    if (!names.at(-1)) throw new HpiError("bad-name", `the path "${path}" names no file`);
    // Milliseconds, as File.lastModified has them, would all be stored as the year 2106.
    if (date !== undefined && !(typeof date === "number" && date >= 0 && date < 2 ** 32))
      throw new HpiError("bad-option", `the date must be in Unix seconds, which ${String(date)} is not`, {
        path,
      });
    const source = sourceOf(data, path);
    return { path: names.filter((name) => name && name !== ".").join("/"), size: source.size, date, source };
  });
}

export function settingsOf({ folders, ...options }: MountOptions<unknown>): Settings {
  return parseSettings({ ...options, folders: folders && Object.entries(folders) });
}

export function writerOptionsOf({ format, method, key, smallest }: PackOptions): WriterOptions {
  return { format, key, smallest, method: method === "none" ? "stored" : method };
}

/** A string is taken as the game's code page would hold it. */
export function bytesOf(data: Uint8Array | string): Uint8Array {
  if (typeof data === "string") return encodeText(data);
  if (data instanceof Uint8Array) return data;
  throw new HpiError("bad-option", "the text must be a Uint8Array or a string");
}
