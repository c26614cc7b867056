// The baseline: Node's own zlib on one thread, from memory to memory, over an archive's 64 KiB chunks.
import { deflateSync, inflateSync } from "node:zlib";
import { CHUNK_SIZE } from "../../formats/hapi/archive.ts";
import type { Content } from "./content.ts";

/** The app is held to the command's ratios, less a fifth. */
export function forTheApp(ratio: number): { atLeast: number } {
  return { atLeast: Math.round(ratio * 80) / 100 };
}

export function chunksOf({ files }: Content): Uint8Array[] {
  return files.flatMap(({ bytes }) =>
    Array.from({ length: Math.ceil(bytes.length / CHUNK_SIZE) }, (_, chunk) =>
      bytes.subarray(chunk * CHUNK_SIZE, (chunk + 1) * CHUNK_SIZE),
    ),
  );
}

export function deflateAll(chunks: Uint8Array[]): Buffer[] {
  return chunks.map((chunk) => deflateSync(chunk, { level: 6 }));
}

export function timeDeflate(chunks: Uint8Array[]): number {
  const start = performance.now();
  deflateAll(chunks);
  return performance.now() - start;
}

export function timeInflate(deflated: Uint8Array[], copies: number): number {
  const start = performance.now();
  for (let copy = 0; copy < copies; copy++) for (const chunk of deflated) inflateSync(chunk);
  return performance.now() - start;
}
