import { HpiError } from "../bytes/error.ts";
import { blame, type GameFile } from "../formats/hapi/archive.ts";
import { readWholeFiles } from "../formats/hapi/read-files.ts";
import type { Work } from "../formats/hapi/runner.ts";
import { ASSET_LIMITS } from "../formats/limits.ts";
import { parseTdf, type TdfDocument } from "../formats/tdf/tdf.ts";
import { isOtherGuiFormat } from "../formats/text-files.ts";
import { formatExcess } from "../wording/format.ts";

/** A parsed file. One that could not be read has an `error`, and nothing in it. */
export interface GameDocument extends TdfDocument {
  error?: HpiError;
}

const parsed = new WeakMap<GameFile, GameDocument>();

function unreadable(error: HpiError): GameDocument {
  return { sections: [], problems: [], error };
}

function documentOf({ path }: GameFile, bytes: Uint8Array): GameDocument {
  return isOtherGuiFormat(path, bytes) ? { sections: [], problems: [] } : parseTdf(bytes);
}

/** Parses TDF files, each only once for as long as it is open. Ask in listing order, which reads fastest. */
export async function readDocuments(files: readonly GameFile[], work: Work): Promise<GameDocument[]> {
  const unread: GameFile[] = [];
  for (const file of files) {
    if (parsed.has(file)) continue;
    if (file.size <= ASSET_LIMITS.tdfBytes) unread.push(file);
    else {
      const [size, limit] = formatExcess(file.size, ASSET_LIMITS.tdfBytes);
      const reason = `at ${size} it is over the limit of ${limit} for TDF text`;
      parsed.set(file, unreadable(blame(new HpiError("limit", reason), file)));
    }
  }
  for await (const read of readWholeFiles(unread, work, { label: "Reading definitions" })) {
    parsed.set(read.file, read.error ? unreadable(read.error) : documentOf(read.file, read.bytes));
    await work.job.pause();
  }
  return files.map((file) => parsed.get(file) as GameDocument);
}
