import { asBadInput } from "../bytes/error.ts";
import { release } from "../bytes/release.ts";
import type { ByteSink, ByteSource } from "../bytes/source.ts";
import { crc32 } from "../formats/hapi/kernel/checksums.ts";
import { readBackFailure } from "../formats/hapi/write-archive.ts";
import type { Job } from "../jobs/job.ts";

const BLOCK_SIZE = 1024 * 1024;

/** Takes the bytes for good: their buffer is freed. */
export type Append = (bytes: Uint8Array) => Promise<void>;

/** Writes from start to end, then reads it all back: browsers can lose large output in silence. */
export async function writeChecked(
  sink: ByteSink,
  job: Job,
  produce: (append: Append) => Promise<void>,
): Promise<ByteSource> {
  try {
    let [size, written] = [0, 0];
    await produce(async (bytes) => {
      written = crc32(bytes, written);
      await sink.write(size, bytes);
      size += bytes.length;
      release(bytes);
    });
    const result = await sink.finish();
    let found = 0;
    await forEachBlock(result, job, "Reading back", (bytes) => void (found = crc32(bytes, found))).catch(
      (error: unknown) => {
        throw readBackFailure(asBadInput(error).reason);
      },
    );
    if (result.size !== size || found !== written) throw readBackFailure("its bytes differ");
    return result;
  } catch (error) {
    await sink.discard();
    throw error;
  }
}

export async function forEachBlock(
  source: ByteSource,
  job: Job,
  label: string,
  use: (bytes: Uint8Array) => Promise<void> | void,
): Promise<void> {
  for (let done = 0; done < source.size; done += BLOCK_SIZE) {
    job.report({ label, done, total: source.size });
    await job.pause();
    const block = await source.read(done, Math.min(BLOCK_SIZE, source.size - done));
    await use(block);
    release(block);
  }
}
