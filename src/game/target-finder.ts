import { asBadInput } from "../bytes/error.ts";
import { foldCase } from "../bytes/text.ts";
import { obtain } from "../collections/collections.ts";
import type { GameFile } from "../formats/hapi/archive.ts";
import { quietly, type Work } from "../formats/hapi/runner.ts";
import { findField } from "../formats/tdf/tdf.ts";
import type { MergedFiles } from "../layering/merged-files.ts";
import type { Copy } from "../layering/source.ts";
import { findDefinition, type Definitions } from "./definitions.ts";
import { readDocuments } from "./documents.ts";
import { gafListing } from "./gaf-files.ts";
import type { Target } from "./references.ts";

export interface Location {
  copy: Copy;
  line?: number;
}

/** The line of each name in a file, without case; 0 where the file is not text. Null if it cannot be read. */
type Names = Map<string, number> | null;

const namesByFile = new WeakMap<GameFile, Map<Target["kind"], Names>>();

/** Where the game finds a target. A file that cannot be read is taken to hold what is asked of it. */
export async function findTarget(
  target: Target,
  files: MergedFiles,
  definitions: Definitions,
  work: Work,
): Promise<Location | undefined> {
  if (!("path" in target)) return findDefinition(definitions, target.kind, target.name);
  const copy = files.winner(target.path);
  if (!copy || target.kind === "file") return copy && { copy };

  const known = obtain(namesByFile, copy.file, () => new Map());
  if (!known.has(target.kind)) known.set(target.kind, await readNames(target.kind, copy.file, quietly(work)));
  const line = (known.get(target.kind) ?? { get: () => 0 }).get(foldCase(target.name));
  return line === undefined ? undefined : { copy, line: line || undefined };
}

async function readNames(kind: Target["kind"], file: GameFile, work: Work): Promise<Names> {
  if (kind === "gaf-entry") {
    try {
      return new Map((await gafListing(file, work)).map(({ name }) => [foldCase(name), 0]));
    } catch (error) {
      asBadInput(error);
      return null;
    }
  }
  const [{ sections, error }] = await readDocuments([file], work);
  if (error) return null;
  // Reversed, so that the first of two with one name stays.
  return new Map(
    sections.toReversed().flatMap((section): [string, number][] => {
      if (kind === "sound-category") return [[foldCase(section.name), section.line]];
      const name = findField(section, "Name");
      return name ? [[foldCase(name.value), name.line]] : [];
    }),
  );
}
