import type { Bytes } from "../bytes/source.ts";
import type { ListedFile } from "../engine/served-folder.ts";
import { TRAILER } from "../formats/hapi/trailer.ts";

/** The directories and trailers that the server sends in one answer, cut up by the listing's rows. */
export class ServedEnds {
  private readonly starts = new Map<ListedFile, number>();

  constructor(
    rows: readonly ListedFile[],
    private readonly answer: Promise<Bytes | undefined>,
  ) {
    let start = 0;
    for (const row of rows.filter((each) => each[4] > 0)) {
      this.starts.set(row, start);
      start += row[4] + TRAILER.length;
    }
  }

  /** Only once for a file, since its directory is deciphered in place. */
  async take(row: ListedFile): Promise<[head: Bytes, tail: Bytes] | undefined> {
    const start = this.starts.get(row);
    if (start === undefined) return undefined;
    this.starts.delete(row);
    const [bytes, end] = [await this.answer, start + row[4]];
    return bytes && [bytes.subarray(start, end), bytes.subarray(end, end + TRAILER.length)];
  }
}
