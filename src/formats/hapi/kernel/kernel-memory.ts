import { HpiError } from "../../../bytes/error.ts";
import { formatSize } from "../../../wording/format.ts";
import { KERNEL_BASE64 } from "./generated/kernel-base64.ts";

/** The exports of assembly/kernel.ts. Results are signed. */
export interface Kernel {
  memory: WebAssembly.Memory;
  freeMemoryStart(): number;
  applyCipher(start: number, length: number, position: number, mask: number): void;
  scramble(start: number, length: number): void;
  unscramble(start: number, length: number): void;
  sumBytes(start: number, length: number): number;
  adler32(start: number, length: number): number;
  crc32(start: number, length: number, previous: number): number;
  fileChecksum(start: number, length: number, firstIndex: number, previous: number): number;
  decodeLz77(input: number, length: number, output: number, capacity: number): number;
  inflate(input: number, length: number, output: number, capacity: number): number;
  inflatedInputEnd(): number;
  encodeLz77(input: number, length: number, output: number): number;
  encodeSmallestLz77(input: number, length: number, output: number): number;
  deflateSmallest(input: number, length: number, output: number): number;
  deflate(input: number, length: number, output: number, isFinal: boolean): number;
}

/** A kernel with some bytes loaded at `input` and room at `output`. Good until the next is asked for. */
export interface KernelMemory {
  kernel: Kernel;
  heap: Uint8Array;
  view: DataView;
  input: number;
  output: number;
}

/** Around each buffer, for the kernels to stray into. The widest use is LZ77's ring. */
const SLACK = 4096;
const PAGE_SIZE = 65536;
/** WebAssembly memory never shrinks, so a job that needs more gets an instance that is dropped after it. */
const MAX_KEPT_BYTES = 16 * 1024 * 1024;
/** Small enough to stay in the processor's cache. */
const SLICE_LENGTH = 65536;

let compiled: WebAssembly.Module | undefined;
let kept: KernelMemory | undefined;

function instantiate(): KernelMemory {
  compiled ??= new WebAssembly.Module(Uint8Array.from(atob(KERNEL_BASE64), (byte) => byte.charCodeAt(0)));
  const kernel = new WebAssembly.Instance(compiled).exports as unknown as Kernel;
  const input = roundUp(kernel.freeMemoryStart(), SLACK);
  return { kernel, ...viewsOf(kernel.memory), input, output: input };
}

function viewsOf({ buffer }: WebAssembly.Memory): Pick<KernelMemory, "heap" | "view"> {
  return { heap: new Uint8Array(buffer), view: new DataView(buffer) };
}

function roundUp(value: number, step: number): number {
  return Math.ceil(value / step) * step;
}

export function loadKernelMemory(bytes: Uint8Array, outputLength = 0): KernelMemory {
  const space = bytes.length + outputLength > MAX_KEPT_BYTES ? instantiate() : (kept ??= instantiate());
  space.output = roundUp(space.input + bytes.length + 2 * SLACK, 16);
  const missing = space.output + outputLength + SLACK - space.heap.length;
  if (missing > 0) {
    try {
      space.kernel.memory.grow(Math.ceil(missing / PAGE_SIZE));
    } catch {
      const size = formatSize(bytes.length + outputLength);
      throw new HpiError("limit", `there is not enough memory for a chunk that needs ${size}`);
    }
    Object.assign(space, viewsOf(space.kernel.memory));
  }
  space.heap.set(bytes, space.input);
  return space;
}

/** Passes bytes of any length through the kernel, a slice at a time. */
export function forEachSlice(
  bytes: Uint8Array,
  visit: (space: KernelMemory, length: number, offset: number) => void,
): void {
  for (let offset = 0; offset < bytes.length; offset += SLICE_LENGTH) {
    const slice = bytes.subarray(offset, offset + SLICE_LENGTH);
    visit(loadKernelMemory(slice), slice.length, offset);
  }
}
