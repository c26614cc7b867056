import { mapConcurrently } from "../bytes/concurrency.ts";
import { asBadInput } from "../bytes/error.ts";
import type { Job } from "../bytes/job.ts";
import { extensionOf } from "../bytes/paths.ts";
import type { PlainFile } from "../hapi/archive.ts";
import { inspectArchive, startsLikeArchive } from "../hapi/open-archive.ts";
import { hasArchiveExtension, looseSource, type Source } from "./source.ts";

/** Each read waits long for the disk, and costs little else. */
const READS_AT_ONCE = 24;

/** A file of the game folder, or of the disc, with its path from the top. */
export interface InputFile extends PlainFile {
  readonly onDisc?: boolean;
}

export function inputId({ onDisc, path }: InputFile): string {
  return `${onDisc ? "disc" : "game"}:${path}`;
}

/** Of a disc, the game looks only at the .hpi files at the top. */
export function isSeenByGame({ onDisc, path }: InputFile): boolean {
  return !onDisc || (extensionOf(path) === "hpi" && !path.includes("/"));
}

const opened = new WeakMap<InputFile, Source>();

/** Reads every archive's directory, once. A file that is all there is may be an archive whatever its name. */
export async function openSources(inputs: readonly InputFile[], job: Job): Promise<Source[]> {
  const seen = inputs.filter(isSeenByGame);
  const isLoneArchive = seen.length === 1 && (await startsLikeArchive(seen[0].source).catch(isNoArchive));
  const isCandidate = ({ path }: InputFile): boolean => isLoneArchive || hasArchiveExtension(path);
  const candidates = seen.filter(isCandidate);
  const loose = seen.filter((input) => !isCandidate(input));

  let done = 0;
  const archives = await mapConcurrently(candidates, READS_AT_ONCE, async (input) => {
    await job.pause();
    const source = opened.get(input) ?? (await openSource(input));
    opened.set(input, source);
    job.report({ label: "Reading archives", done: ++done, total: candidates.length });
    return source;
  });
  return loose.length > 0 ? [looseSource(loose), ...archives] : archives;
}

async function openSource(input: InputFile): Promise<Source> {
  const inspection = await inspectArchive(input.source, input.path);
  const files = inspection.archive?.entries ?? [];
  return { id: inputId(input), kind: "archive", name: input.path, onDisc: input.onDisc, files, inspection };
}

function isNoArchive(error: unknown): false {
  asBadInput(error);
  return false;
}
