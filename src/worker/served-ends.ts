import type { Bytes } from "../bytes/source.ts";
import type { ListedFile } from "../engine/open/server-protocol.ts";
import { TRAILER } from "../formats/hapi/trailer.ts";

type Reader = ReadableStreamDefaultReader<Uint8Array>;

/**
 * The directories and trailers that the server sends in one answer, cut up by the listing's rows.
 * Each is given as soon as it has come, so that it is parsed while the rest is on its way.
 */
export class ServedEnds {
  private readonly starts = new Map<ListedFile, number>();
  private readonly bytes: Bytes;
  private received = 0;
  /** Settles after the last wait for bytes. Undefined once the answer has failed or ended too soon. */
  private reader: Promise<Reader | undefined>;

  constructor(rows: readonly ListedFile[], answer: Promise<Response | undefined>) {
    let start = 0;
    for (const row of rows.filter((each) => each[4] > 0)) {
      this.starts.set(row, start);
      start += row[4] + TRAILER.length;
    }
    this.bytes = new Uint8Array(start);
    this.reader = answer.then((response) => response?.body?.getReader());
  }

  /** Only once for a file, since its directory is deciphered in place. Undefined where it must be read by range. */
  async take(row: ListedFile): Promise<[head: Bytes, tail: Bytes] | undefined> {
    const start = this.starts.get(row);
    if (start === undefined) return undefined;
    this.starts.delete(row);
    const [middle, end] = [start + row[4], start + row[4] + TRAILER.length];
    if (this.received < end) await (this.reader = this.receiveUpTo(end).catch(() => undefined));
    if (this.received < end) return undefined;
    return [this.bytes.subarray(start, middle), this.bytes.subarray(middle, end)];
  }

  /** What nobody has taken would hold a connection open. */
  close(): void {
    this.reader.then((reader) => reader?.cancel()).catch(() => undefined);
  }

  private async receiveUpTo(end: number): Promise<Reader | undefined> {
    const reader = await this.reader;
    while (reader && this.received < end) {
      const { value } = await reader.read();
      if (!value) return undefined;
      this.bytes.set(value, this.received);
      this.received += value.length;
    }
    return reader;
  }
}
