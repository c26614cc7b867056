// Chromium sets up a pipe for every read of a File, which costs several times what a megabyte through it does.
import { allocate } from "../bytes/release.ts";
import { blobSource, boundedSource, sourceChanged, type ByteSource } from "../bytes/source.ts";

/** An open stream keeps the file open. */
const IDLE_MS = 250;

/** Reads that follow on from each other share one stream. Ask for one at a time. It closes when it is left alone. */
export function streamedSource(blob: Blob, onClose: () => void): ByteSource {
  let reader: ReadableStreamBYOBReader | undefined;
  let position = 0;
  let timer: ReturnType<typeof setTimeout> | undefined;

  function close(): void {
    reader?.cancel().catch(() => undefined);
    reader = undefined;
  }

  return boundedSource(blob.size, async (offset, length) => {
    clearTimeout(timer);
    try {
      if (offset !== position) close();
      reader ??= blob.slice(offset).stream().getReader({ mode: "byob" });
      let { buffer } = allocate(length);
      // If this fails, no later read carries on from it.
      position = NaN;
      for (let filled = 0; filled < length;) {
        const { value, done } = await reader.read(new Uint8Array(buffer, filled));
        if (done) throw sourceChanged();
        buffer = value.buffer;
        filled += value.length;
      }
      // The browser looks for a change to the file only as a read begins.
      await blobSource(blob).read(0, 1);
      position = offset + length;
      return new Uint8Array(buffer);
    } finally {
      timer = setTimeout(() => {
        close();
        onClose();
      }, IDLE_MS);
    }
  });
}
