import { blobSource, boundedSource, type Bytes, type ByteSource } from "../bytes/source.ts";
import { gatherReads } from "./gathered-reads.ts";
import { StreamedWindow, WINDOW_SIZE } from "./streamed-reads.ts";

const SMALL_READ = 128 * 1024;
/** A read carries on from an earlier one if it begins no further than this before or after that one's end. */
const [MAX_OVERLAP, MAX_GAP] = [128 * 1024, 1024 * 1024];
/** Several jobs may be going through one archive. */
const MAX_RUNS = 4;

/** WebKit's streams of Blobs are unreliable, and only Chromium is known to gain from them. */
const isChromium = (): boolean => "userAgentData" in navigator;

const readWhole = (blob: Blob): Promise<Bytes> => blobSource(blob).read(0, blob.size);
const readGathered = gatherReads(readWhole, (parts) => readWhole(new Blob(parts)));

/** Large reads that follow one another. */
interface Run {
  end: number;
  window?: StreamedWindow;
}

/** Like `blobSource`, but quick for many small reads and for long runs of large ones. */
export function fileSource(file: Blob, mayStream = isChromium()): ByteSource {
  const { size } = file;
  let runs: Run[] = [];

  function readLarge(offset: number, length: number): Promise<Bytes> {
    const readPlainly = (): Promise<Bytes> => blobSource(file).read(offset, length);
    if (!mayStream || length > WINDOW_SIZE) return readPlainly();
    const run = runs.find(({ end }) => offset >= end - MAX_OVERLAP && offset <= end + MAX_GAP);
    if (!run) {
      runs = [{ end: offset + length }, ...runs].slice(0, MAX_RUNS);
      return readPlainly();
    }
    run.end = offset + length;
    if (!run.window && size - offset < 2 * length) return readPlainly();
    run.window ??= new StreamedWindow(file, offset, () => (run.window = undefined));
    // Whatever went wrong, a plain read either succeeds or names the cause.
    return run.window.read(offset, length).catch(() => {
      runs = runs.filter((other) => other !== run);
      return readPlainly();
    });
  }

  return boundedSource(size, (offset, length) => {
    if (length > SMALL_READ) return readLarge(offset, length);
    // Even cutting a slice is a round trip, which costs more than the rest of a small file does.
    if (size <= SMALL_READ) return readGathered(file, offset, offset + length);
    return readGathered(file.slice(offset, offset + length));
  });
}
