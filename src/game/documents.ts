import { HpiError } from "../bytes/error.ts";
import { getOrCreate } from "../collections/collections.ts";
import { namingFile, type GameFile } from "../formats/hapi/archive.ts";
import { readWholeFiles } from "../formats/hapi/read-files.ts";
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

function tooLarge(file: GameFile): HpiError {
  const [size, limit] = formatExcess(file.size, ASSET_LIMITS.tdfBytes);
  return namingFile(new HpiError("limit", `at ${size} it is over the limit of ${limit} for TDF text`), file);
}

/** Parses TDF files, each only once for as long as it is open. Ask in listing order, which reads fastest. */
export async function readDocuments(files: readonly GameFile[], work: Work): Promise<GameDocument[]> {
  const { parsed, underWay } = documentStore(work);
  async function parse(unread: GameFile[]): Promise<void> {
    for await (const read of readWholeFiles(unread, work, { label: "Reading definitions" }))
      parsed.set(read.file, read.error ? unreadable(read.error) : documentOf(read.file, read.bytes));
  }
  const isMissing = (file: GameFile): boolean => !parsed.has(file) && file.size <= ASSET_LIMITS.tdfBytes;
  for (let missing; (missing = files.filter(isMissing)).length > 0;) {
    const others = new Set(missing.flatMap((file) => underWay.get(file) ?? []));
    const own = missing.filter((file) => !underWay.has(file));
    const reading = parse(own).finally(() => own.forEach((file) => underWay.delete(file)));
    const ended = reading.catch(() => undefined);
    for (const file of own) underWay.set(file, ended);
    await Promise.all([reading, ...others]);
  }
  return files.map((file) => getOrCreate(parsed, file, () => unreadable(tooLarge(file))));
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
