// Left to the collector, the spent buffers of a long job pile up by the hundreds of megabytes, and each new
// one takes fresh pages from the system.

/** Smaller ones are not worth the call. */
const LEAST_BYTES = 16 * 1024;
/** The size of most reads. Browsers give such a buffer straight back to the system, so a few are kept. */
const SPARE_BYTES = 1024 * 1024;
const MOST_SPARES = 4;

/** `transfer` is absent from older engines. */
type Releasable = Pick<ArrayBuffer, "byteLength"> & { transfer?(length?: number): ArrayBuffer };

const spares: ArrayBuffer[] = [];
let closedPort: MessagePort | undefined;

/** Frees the whole buffer under `bytes` now. Every view of it is empty afterwards. */
export function release(bytes: Uint8Array | undefined): void {
  const buffer = bytes?.buffer as Releasable | undefined;
  if (!buffer || buffer.byteLength < LEAST_BYTES) return;
  if (buffer.transfer) {
    if (buffer.byteLength === SPARE_BYTES && spares.length < MOST_SPARES) spares.push(buffer.transfer());
    else buffer.transfer(0);
    return;
  }
  // Node 20 has no `transfer`, but frees what is sent through a closed port.
  if (!closedPort) (closedPort = new MessageChannel().port1).close();
  closedPort.postMessage(null, [buffer]);
}

/** `bytes.slice()`, into a released buffer where one fits. */
export function copyOf(bytes: Uint8Array): Uint8Array<ArrayBuffer> {
  const spare = bytes.length === SPARE_BYTES && spares.pop();
  const copy = spare ? new Uint8Array(spare) : new Uint8Array(bytes.length);
  copy.set(bytes);
  return copy;
}
