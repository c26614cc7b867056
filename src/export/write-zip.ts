import { Zip, type ZipInputFile } from "fflate";
import { concatBytes, type Bytes, type ByteSink } from "../bytes/source.ts";
import type { GameFile } from "../formats/hapi/archive.ts";
import { crc32 } from "../formats/hapi/kernel/checksums.ts";
import { packPieces } from "../formats/hapi/pack-pieces.ts";
import type { Work } from "../jobs/work.ts";
import { writeChecked } from "./checked-writer.ts";
import { safePaths, type Rename } from "./safe-paths.ts";

const DEFLATE = 8;
/**
 * Bit 3, "sizes follow the data", as fflate takes flags: shifted down by one. Left to itself, it sets the bit
 * in the local header and not in the directory, and strict readers refuse that.
 */
const SIZES_FOLLOW = 4 as ZipInputFile["flag"];
/** Info-ZIP's unzip takes the names in a zip from DOS for code page 437, even where they are marked as UTF-8. */
const UNIX_FILE = { os: 3, attrs: 0o100644 << 16 };
/** An empty last block, which ends the blocks that the kernel made. */
const END_OF_STREAM = Uint8Array.of(0x03, 0x00);
/** A zip holds no date outside these, in any time zone. */
const [EARLIEST, LATEST] = [Date.UTC(1980, 0, 2), Date.UTC(2099, 11, 30)];

/** Writes a zip, and tells which names had to change. fflate lays it out; the pool compresses. */
export async function writeZip(files: readonly GameFile[], sink: ByteSink, work: Work): Promise<Rename[]> {
  await work.job.pause();
  const { paths, renamed } = safePaths(files);
  await writeChecked(sink, work.job, async (append) => {
    const parts: Uint8Array[] = [];
    const zip = new Zip((error, bytes) => {
      if (error) throw error;
      parts.push(bytes);
    });
    let entry: ZipInputFile | undefined;

    for await (const pieces of packPieces(files, { format: "deflate" }, work)) {
      for (const { index, bytes, packed, last } of pieces) {
        if (!entry) zip.add((entry = newEntry(files[index], paths.get(files[index]) as string)));
        entry.crc = crc32(bytes, entry.crc);
        entry.ondata?.(null, packed as Bytes, false);
        if (!last) continue;
        entry.ondata?.(null, END_OF_STREAM, true);
        entry = undefined;
      }
      await append(concatBytes(parts.splice(0)));
    }
    zip.end();
    await append(concatBytes(parts));
  });
  return renamed;
}

function newEntry({ size, date }: GameFile, filename: string): ZipInputFile {
  const mtime = Math.min(Math.max(date ? date * 1000 : Date.now(), EARLIEST), LATEST);
  return { filename, size, crc: 0, compression: DEFLATE, flag: SIZES_FOLLOW, mtime, ...UNIX_FILE };
}
