// What threads are given to do.
import type { Bytes } from "../bytes/source.ts";

/** A stretch of a batch's input: one whole SQSH chunk, or part of a stored file. */
export interface Span {
  start: number;
  length: number;
  /** What the directory says that it unpacks to. A chunk whose header disagrees is damaged. */
  unpackedLength: number;
  isChunk: boolean;
}

/** Many spans of one archive, so that a trip to another thread is worth its cost. Spans may overlap. */
export interface UnpackBatch {
  /** As they are in the archive, cipher and all. */
  input: Bytes;
  /** Where `input[0]` lies in the archive, which the cipher depends on. */
  position: number;
  /** The header's key. */
  key: number;
  spans: Span[];
  /** False when verifying, which needs no output. */
  keepOutput: boolean;
  wantsCrcs?: boolean;
}

export interface SpanNote {
  span: number;
  reason: string;
}

export interface AdlerRemark {
  message: string;
  /** The bytes may not be those that were packed. A missing Adler-32, as in widely used map packs, is no warning. */
  isWarning: boolean;
}

export interface UnpackedBatch {
  /** The batch's input, unchanged, so that its chunks can be copied or its buffer used again. */
  input: Bytes;
  /** Each span's `unpackedLength` bytes, back to back, damaged spans included. Empty without `keepOutput`. */
  output: Bytes;
  /** The CRC-32 of what each sound span unpacks to, if that was wanted. */
  crcs: number[];
  faults: SpanNote[];
  /** Oddities that the game ignores: a missing or wrong Adler-32. */
  remarks: { span: number; remark: AdlerRemark }[];
}

export interface PackBatch {
  /** The pieces, back to back. */
  input: Bytes;
  lengths: number[];
  /**
   * "lz77" and "zlib" give one scrambled, unciphered SQSH chunk for each piece. "deflate" gives raw
   * blocks that are not final and end on a byte, so that a zip entry can be joined from them.
   */
  format: "lz77" | "zlib" | "deflate";
  /** Searches several times as long for a smaller chunk. */
  smallest?: boolean;
}

export interface PackedBatch {
  /** The batch's input, unchanged. */
  input: Bytes;
  output: Bytes;
  lengths: number[];
}

/** Where batches are worked off. A batch's input belongs to the runner until it comes back. */
export interface Runner {
  /** How many batches it is worth having under way. */
  readonly width: number;
  unpack(batch: UnpackBatch): Promise<UnpackedBatch>;
  pack(batch: PackBatch): Promise<PackedBatch>;
}
