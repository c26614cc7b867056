import { memorySink, memorySource, type Bytes } from "../../bytes/source.ts";
import type { PlainFile } from "./archive.ts";
import { writeArchive, type PackOptions } from "./write-archive.ts";

export interface FileInMemory {
  path: string;
  bytes: Uint8Array;
  /** Unix seconds. Only version 2 stores it. */
  date?: number;
}

export function plainFile({ path, bytes, date }: FileInMemory): PlainFile {
  return { path, size: bytes.length, date, source: memorySource(bytes) };
}

/** An archive in memory, with the files in the order given. */
export async function packFiles(files: readonly FileInMemory[], options?: PackOptions): Promise<Bytes> {
  const result = await writeArchive({ files: files.map(plainFile) }, memorySink(), options);
  return result.read(0, result.size);
}
