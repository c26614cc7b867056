import { readAhead } from "../bytes/read-ahead.ts";
import { blobSource, boundedSource, type Bytes, type ByteSource } from "../bytes/source.ts";
import { gatherReads } from "./gathered-reads.ts";
import { streamedSource } from "./streamed-source.ts";

const SMALL_READ = 128 * 1024;
const STREAMED_BLOCK = 1024 * 1024;
/** A read carries on from an earlier one if it begins no further than this before or after that one's end. */
const [MAX_OVERLAP, MAX_GAP] = [128 * 1024, 1024 * 1024];

/** WebKit's streams of Blobs are unreliable, and only Chromium is known to gain from them. */
const isChromium = (): boolean => "userAgentData" in navigator;

const readWhole = (blob: Blob): Promise<Bytes> => blobSource(blob).read(0, blob.size);
const readGathered = gatherReads(readWhole, (parts) => readWhole(new Blob(parts)));

/** Like `blobSource`, but quick for many small reads and for long runs of large ones. */
export function fileSource(file: Blob, mayStream = isChromium()): ByteSource {
  const { size } = file;
  /** Of the last large read. */
  let end = -Infinity;
  let stream: ByteSource | undefined;

  function readLarge(offset: number, length: number): Promise<Bytes> {
    const readPlainly = (): Promise<Bytes> => blobSource(file).read(offset, length);
    const carriesOn = offset >= end - MAX_OVERLAP && offset <= end + MAX_GAP;
    end = offset + length;
    if (!mayStream || !carriesOn || length > STREAMED_BLOCK) return readPlainly();
    stream ??= readAhead(
      streamedSource(file, () => (stream = undefined)),
      STREAMED_BLOCK,
    );
    // Whatever went wrong, a plain read either succeeds or names the cause.
    return stream.read(offset, length).catch(readPlainly);
  }

  return boundedSource(size, (offset, length) => {
    if (length > SMALL_READ) return readLarge(offset, length);
    // Even cutting a slice is a round trip, which costs more than the rest of a small file does.
    if (size <= SMALL_READ) return readGathered(file, offset, offset + length);
    return readGathered(file.slice(offset, offset + length));
  });
}
