import { blobSource, memorySource, type ByteSource, type Bytes } from "../bytes/source.ts";
import type { PlainFile } from "../formats/hapi/archive.ts";

/** A Blob is shared between threads, but costs a trip to the browser's own process for each thing done with it. */
export type DraftContents = Blob | Bytes;

const MAX_PLAIN_BYTES = 16 * 1024;

/** A copy, so the caller may keep or change its bytes. */
export function toDraftContents(bytes: Bytes): DraftContents {
  return bytes.length <= MAX_PLAIN_BYTES ? new Uint8Array(bytes) : new Blob([bytes]);
}

export function sizeOfContents(contents: DraftContents): number {
  return "size" in contents ? contents.size : contents.length;
}

function sourceOfContents(contents: DraftContents): ByteSource {
  return "size" in contents ? blobSource(contents) : memorySource(contents);
}

export function fileOfContents(path: string, contents: DraftContents, date?: number): PlainFile {
  return { path, size: sizeOfContents(contents), date, source: sourceOfContents(contents) };
}

export function readContents(contents: DraftContents): Promise<Bytes> {
  return sourceOfContents(contents).read(0, sizeOfContents(contents));
}
