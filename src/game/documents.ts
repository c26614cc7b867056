import { HpiError } from "../bytes/error.ts";
import { namingFile, type GameFile } from "../formats/hapi/archive.ts";
import { readWholeFileRuns, type FileContents } from "../formats/hapi/read-files.ts";
import { ASSET_LIMITS } from "../formats/limits.ts";
import type { TdfDocument } from "../formats/tdf/tdf-document.ts";
import { parseTdfAsGame, type GameTdf } from "../formats/tdf/tdf.ts";
import { isOtherGuiFormat } from "../formats/tdf/other-guis.ts";
import { cacheStore } from "../jobs/result-cache.ts";
import type { Work } from "../jobs/work.ts";
import type { Copy } from "../layering/source.ts";
import { formatExcess } from "../wording/format.ts";

/** A parsed file. One that could not be read has an `error`, and nothing in it. */
export interface GameDocument extends GameTdf {
  error?: HpiError;
}

export interface TextFile {
  copy: Copy;
  document: GameDocument;
}

const documentStore = cacheStore(() => ({
  parsed: new WeakMap<GameFile, GameDocument>(),
  /** Settles when the read that has the file ends, however it ends. */
  underWay: new WeakMap<GameFile, Promise<unknown>>(),
}));

function unreadable(error: HpiError): GameDocument {
  return { sections: [], problems: [], error };
}

function documentOf({ path }: GameFile, bytes: Uint8Array): GameDocument {
  return isOtherGuiFormat(path, bytes) ? { sections: [], problems: [] } : parseTdfAsGame(bytes);
}

/** Reads these files whole, and gives each to `take`, which may not keep its bytes. */
export type FileReader = (files: GameFile[], take: (read: FileContents<GameFile>) => void) => Promise<void>;

/** Parses TDF files, each only once for as long as it is open. Ask in listing order, which reads fastest. */
export async function readDocuments(
  files: readonly GameFile[],
  work: Work,
  readFiles: FileReader = async (unread, take) => {
    for await (const run of readWholeFileRuns(unread, work, { label: "Reading definitions", borrow: true }))
      run.forEach(take);
  },
): Promise<GameDocument[]> {
  const { parsed, underWay } = documentStore(work);
  for (let missing; (missing = files.filter((file) => !parsed.has(file))).length > 0;) {
    const others = new Set(missing.flatMap((file) => underWay.get(file) ?? []));
    const own = missing.filter((file) => !underWay.has(file));
    const reading = parseFiles(own, work, readFiles).finally(() =>
      own.forEach((file) => underWay.delete(file)),
    );
    const ended = reading.catch(() => undefined);
    for (const file of own) underWay.set(file, ended);
    await Promise.all([reading, ...others]);
  }
  return files.map((file) => parsed.get(file) as GameDocument);
}

/** What a viewer shows of a file. */
export async function readForgivingly(file: GameFile, work: Work): Promise<TdfDocument> {
  const [document] = await readDocuments([file], work);
  return document.forgiving ?? document;
}

/** Copies, each with its document. */
export async function readTextFiles(copies: readonly Copy[], work: Work): Promise<TextFile[]> {
  const documents = await readDocuments(
    copies.map(({ file }) => file),
    work,
  );
  return copies.map((copy, index) => ({ copy, document: documents[index] }));
}

async function parseFiles(files: readonly GameFile[], work: Work, readFiles: FileReader): Promise<void> {
  const { parsed } = documentStore(work);
  const unread: GameFile[] = [];
  for (const file of files) {
    if (file.size <= ASSET_LIMITS.tdfBytes) unread.push(file);
    else {
      const [size, limit] = formatExcess(file.size, ASSET_LIMITS.tdfBytes);
      const reason = `at ${size} it is over the limit of ${limit} for TDF text`;
      parsed.set(file, unreadable(namingFile(new HpiError("limit", reason), file)));
    }
  }
  await readFiles(unread, (read) => {
    parsed.set(read.file, read.error ? unreadable(read.error) : documentOf(read.file, read.bytes));
  });
}
