// Chromium sets up a pipe for every read of a File, which costs several times what a megabyte through it does.
import { copyOf } from "../bytes/release.ts";
import { blobSource, sourceChanged, type Bytes } from "../bytes/source.ts";

export const WINDOW_SIZE = 4 * 1024 * 1024;
/** An open stream keeps the file open. */
const IDLE_MS = 250;

/** A window that moves forward through a Blob, fed by one stream. It closes when it is left alone. */
export class StreamedWindow {
  private readonly reader: ReadableStreamBYOBReader;
  private buffer = new ArrayBuffer(WINDOW_SIZE);
  /** The buffer holds the Blob from `start` up to `end`. */
  private end: number;
  private lastRead: Promise<unknown> = Promise.resolve();
  private readsUnderWay = 0;
  private timer?: ReturnType<typeof setTimeout>;

  constructor(
    private readonly blob: Blob,
    private start: number,
    private readonly onClose: () => void,
  ) {
    this.reader = blob.slice(start).stream().getReader({ mode: "byob" });
    this.end = start;
  }

  /** Fails for a range that the window has passed. `length` is at most its size. */
  read(offset: number, length: number): Promise<Bytes> {
    clearTimeout(this.timer);
    this.readsUnderWay++;
    const read = this.lastRead.then(async () => {
      if (offset < this.start) throw new RangeError("The window has moved on.");
      while (offset + length > this.end) await this.moveTo(Math.min(offset, this.end));
      return copyOf(new Uint8Array(this.buffer, offset - this.start, length));
    });
    this.lastRead = read;
    const ended = (): void => {
      if (--this.readsUnderWay === 0) this.timer = setTimeout(() => this.close(), IDLE_MS);
    };
    read.then(ended, ended);
    return read;
  }

  private async moveTo(start: number): Promise<void> {
    new Uint8Array(this.buffer).copyWithin(0, start - this.start, this.end - this.start);
    this.start = start;
    while (this.end < Math.min(start + WINDOW_SIZE, this.blob.size)) {
      const { value, done } = await this.reader.read(new Uint8Array(this.buffer, this.end - start));
      if (done) throw sourceChanged();
      this.buffer = value.buffer;
      this.end += value.length;
    }
    // The browser looks for a change to the file only as a read begins.
    await blobSource(this.blob).read(0, 1);
  }

  private close(): void {
    this.reader.cancel().catch(() => undefined);
    this.onClose();
  }
}
