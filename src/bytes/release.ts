// Left to the collector, the spent buffers of a long job pile up by the hundreds of megabytes, and each new
// one takes fresh pages from the system.

/** Smaller ones are not worth the call. */
const LEAST_BYTES = 16 * 1024;

let closedPort: MessagePort | undefined;

/** Frees the whole buffer under `bytes` now. Every view of it is empty afterwards. */
export function release(bytes: Uint8Array | undefined): void {
  const buffer = bytes?.buffer as (ArrayBuffer & { transfer?(length: number): unknown }) | undefined;
  if (!buffer || buffer.byteLength < LEAST_BYTES) return;
  if (buffer.transfer) return void buffer.transfer(0);
  // Node 20 has no `transfer`, but frees what is sent through a closed port.
  if (!closedPort) (closedPort = new MessageChannel().port1).close();
  closedPort.postMessage(null, [buffer]);
}
