// Left to the collector, the spent buffers of a long job pile up by the hundreds of megabytes, and each new
// one takes fresh pages from the system.

/** Smaller ones are not worth the call. */
const MIN_BYTES = 16 * 1024;
/** The size of most reads. Browsers give such a buffer straight back to the system, so a few are kept. */
const SPARE_BYTES = 1024 * 1024;
const MAX_SPARES = 4;

const spares: ArrayBuffer[] = [];
let drain: Drain | undefined;

/** A channel that leads nowhere, so that what is transferred into it is freed at once. */
interface Drain {
  postMessage(message: null, transfer: ArrayBuffer[]): void;
}

/** A closed port serves in Node. Chromium ignores what is sent to one, and needs another drain. */
export function releaseThrough(other: Drain): void {
  drain = other;
}

function closedPort(): Drain {
  const { port1 } = new MessageChannel();
  port1.close();
  return port1;
}

/**
 * Frees the whole buffer under `bytes`. Every view of it is empty afterwards. Not by `ArrayBuffer.transfer`:
 * after that, Chromium keeps the memory of any buffer that a web API has seen, and no longer counts it.
 */
export function release(bytes: Uint8Array | undefined): void {
  const buffer = bytes?.buffer as ArrayBuffer | undefined;
  if (!buffer || buffer.byteLength < MIN_BYTES) return;
  const transfer = [buffer];
  if (buffer.byteLength === SPARE_BYTES && spares.length < MAX_SPARES)
    return void spares.push(structuredClone(buffer, { transfer }));

  (drain ??= closedPort()).postMessage(null, transfer);
  // Where that did nothing, the collector gets it.
  if (buffer.byteLength > 0) structuredClone(null, { transfer });
}

/** A released buffer where one fits, so it may still hold old bytes. */
export function allocate(length: number): Uint8Array<ArrayBuffer> {
  const spare = length === SPARE_BYTES ? spares.pop() : undefined;
  return spare ? new Uint8Array(spare) : new Uint8Array(length);
}
