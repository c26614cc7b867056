import { release } from "../../bytes/release.ts";
import { concatBytes, type ByteSink } from "../../bytes/source.ts";
import { applyCipher } from "./kernel/cipher.ts";

/** Gathers small parts into few writes, ciphering them on the way out. */
export class DataWriter {
  private parts: Uint8Array[] = [];
  private flushedTo: number;

  constructor(
    private readonly sink: ByteSink,
    /** Where the next part will lie. */
    public position = 0,
    private readonly key = 0,
  ) {
    this.flushedTo = position;
  }

  /** `bytes` is not copied until the next flush, so it can still be filled in. */
  append(bytes: Uint8Array): void {
    this.parts.push(bytes);
    this.position += bytes.length;
  }

  isFlushed(position: number): boolean {
    return position < this.flushedTo;
  }

  async flush(): Promise<void> {
    const [start, bytes] = [this.flushedTo, concatBytes(this.parts)];
    [this.flushedTo, this.parts] = [this.position, []];
    await this.writeAt(start, bytes);
    release(bytes);
  }

  /** `bytes` is ciphered in place. */
  async writeAt(position: number, bytes: Uint8Array): Promise<void> {
    applyCipher(bytes, position, this.key);
    await this.sink.write(position, bytes);
  }
}
