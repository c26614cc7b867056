import { HpiError } from "../../bytes/error.ts";
import { formatOfBytes, formatOfName, RAR, SEVEN_ZIP, ZIP } from "../../bytes/other-formats.ts";
import { failingSource, sliceSource } from "../../bytes/source.ts";
import { sumOf } from "../../collections/collections.ts";
import type { Job } from "../../jobs/job.ts";
import type { InputFile } from "../../layering/open-sources.ts";
import type { CreateOutput, Output } from "../output.ts";
import {
  refuseOtherFormat,
  requireUnpackedSize,
  unreadableAs,
  type PackedContents,
} from "./packed-contents.ts";

export interface Unpacked {
  files: InputFile[];
  output: Output;
  /** A line for each file that is damaged. */
  damage: string[];
}

/** The files of a zip, a 7z or a RAR, as if they lay in a folder with its name. A damaged one fails when it is read. */
export async function unpackFiles(
  packed: InputFile,
  createOutput: CreateOutput,
  job: Job,
): Promise<Unpacked> {
  const contents = await openContents(packed, job);
  const { entries } = contents;
  if (entries.length === 0) throw new HpiError("not-found", "it holds no files");
  const total = sumOf(entries, (entry) => entry.uncompressedSize);
  requireUnpackedSize(total, packed.size);

  const output = await createOutput(total);
  try {
    const faults = await contents.unpackAll(async (offset, bytes) => {
      job.report({ label: `Unpacking ${packed.path}`, done: offset, total });
      await job.pause();
      await output.write(offset, bytes);
    });
    const unpacked = await output.finish();
    let start = 0;
    const files = entries.map((entry): InputFile => {
      const [size, fault] = [entry.uncompressedSize, faults.get(entry)];
      const error =
        fault && new HpiError("damaged", `it could not be unpacked from ${packed.path}, because ${fault}`);
      const source = error ? { ...failingSource(error), size } : sliceSource(unpacked, start, size);
      start += size;
      return { path: `${packed.path}/${entry.path}`, size, date: entry.date, source };
    });
    return { files, output, damage: [...faults].map(([entry, fault]) => `${entry.path}: ${fault}`) };
  } catch (error) {
    await output.discard();
    throw error;
  }
}

/** The first bytes choose the reader, because downloads are often renamed. */
async function openContents({ path, source }: InputFile, job: Job): Promise<PackedContents> {
  const format = formatOfBytes(await source.read(0, Math.min(16, source.size)));
  if (format === RAR || format === SEVEN_ZIP)
    return (await import("./rar-and-7z.ts")).openRarOr7z(source, format, job);
  const named = formatOfName(path) ?? ZIP;
  // A zip may have anything before its first entry.
  if (format === ZIP || named === ZIP) return (await import("./unzip.ts")).openZip(source, job);
  await refuseOtherFormat(source, named);
  throw unreadableAs(named, "it does not start like one");
}
