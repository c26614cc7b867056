// Ways for files to enter the draft. Their bytes never leave this thread.
import { HpiError } from "../../bytes/error.ts";
import { foldCase } from "../../bytes/letter-case.ts";
import { baseName, extensionOf } from "../../bytes/paths.ts";
import { blobSource, equalBytes, failingSource } from "../../bytes/source.ts";
import { sumOf } from "../../collections/collections.ts";
import type { NewFile } from "../../draft/draft-commands.ts";
import {
  fileOfContents,
  readContents,
  toDraftContents,
  type DraftContents,
} from "../../draft/draft-contents.ts";
import { newDraftName } from "../../draft/draft-name.ts";
import { pathFault, placePicked, typedFolder, typedPath } from "../../draft/draft-paths.ts";
import { requireDraftSize } from "../../draft/draft.ts";
import { companionsOfMaps } from "../../export/packages/package-map.ts";
import { packageUnit } from "../../export/packages/package-unit.ts";
import type { GameFile } from "../../formats/hapi/archive.ts";
import { findIdentical } from "../../formats/hapi/compare-files.ts";
import { readWholeFiles } from "../../formats/hapi/read-files.ts";
import { artKindOf } from "../../game/art-paths.ts";
import { loadGame } from "../../game/loaded-game.ts";
import { isMapFile } from "../../game/maps.ts";
import { reportingChecksums, type Work } from "../../jobs/work.ts";
import { isSystemFile, isTemporaryFile } from "../../layering/game-names.ts";
import { inLooseOrder } from "../../layering/sort-order.ts";
import { isGameFormat, findMismatch, type FormatMismatch } from "./format-mismatch.ts";
import type { PaintRequest } from "../previews/palettes.ts";
import { copiesInScope, type Scope } from "../files/scope.ts";
import { Workspace } from "../workspace.ts";
import { changeDraft, runCommands } from "./draft.ts";
import { requireUnit } from "../definitions/unit-details.ts";

/** What to do where the draft has other bytes at a path. Without it, nothing is added, and the user is asked. */
export type OnConflict = "replace" | "keep";

export interface DraftAddition {
  added: number;
  /** Of those, how many took the place of a different file. */
  replaced: number;
  /** Where there are any, the draft has not changed. */
  conflicts: string[];
  /** A line for each file that could not go in. */
  leftOut: string[];
  checksumWarnings: string[];
  /** Sentences on what was changed on the way. */
  notes?: string[];
  /** Files from outside that are not what their path needs. They have not been added. */
  mismatches?: FormatMismatch[];
}

interface Candidate {
  file: GameFile;
  path: string;
  keepsDate?: boolean;
}

interface Contents extends Pick<DraftAddition, "leftOut" | "checksumWarnings"> {
  files: NewFile[];
}

/** Of twins, the one that the game finds is listed last. */
async function readCandidates(candidates: Candidate[], work: Work): Promise<Contents> {
  const contents: Contents = { files: [], leftOut: [], checksumWarnings: [] };
  const lastAt = new Map(candidates.map((each) => [foldCase(each.path), each]));
  const wanted = candidates.filter((each) => {
    const last = lastAt.get(foldCase(each.path)) as Candidate;
    const reason =
      last === each
        ? pathFault(each.path)?.reason
        : `${last.path} has the same name except for letter case, and the game finds only that one`;
    if (reason) contents.leftOut.push(`${each.path}: ${reason}`);
    return !reason;
  });
  const files = wanted.map(({ file }) => file);
  requireDraftSize(sumOf(files, ({ size }) => size));
  let index = 0;
  const reading = reportingChecksums(work, (message) => contents.checksumWarnings.push(message));
  for await (const read of readWholeFiles(files, reading, { label: "Copying" })) {
    const { path, keepsDate } = wanted[index++];
    if (read.error) contents.leftOut.push(read.error.message);
    else
      contents.files.push({ path, contents: toDraftContents(read.bytes), date: read.file.date, keepsDate });
  }
  return contents;
}

async function add(
  workspace: Workspace,
  { files, ...rest }: Contents,
  onConflict: OnConflict | undefined,
  work: Work,
): Promise<DraftAddition> {
  const old = new Map(workspace.draft?.files.map(({ path, contents }) => [foldCase(path), contents]));
  const known = files.filter(({ path }) => old.has(foldCase(path)));
  const identical = await findIdentical(
    known,
    ({ path, contents }) => [
      fileOfContents(path, contents),
      fileOfContents(path, old.get(foldCase(path)) as DraftContents),
    ],
    work,
  );
  const differing = new Set(known.filter((file) => !identical.has(file)));
  // A unit's sound category goes at the end of the draft's own table, which loses nothing by that.
  const extended = new Set<NewFile>();
  for (const file of differing) {
    if (foldCase(baseName(file.path)) !== "sound.tdf") continue;
    const before = await readContents(old.get(foldCase(file.path)) as DraftContents);
    if (!equalBytes(before, (await readContents(file.contents)).subarray(0, before.length))) continue;
    differing.delete(file);
    extended.add(file);
  }
  if (differing.size > 0 && !onConflict)
    return {
      added: 0,
      replaced: 0,
      conflicts: [...differing].map(({ path }) => path),
      leftOut: [],
      checksumWarnings: [],
    };

  const replaces = onConflict === "replace";
  const wanted = files.filter(
    (file) => !old.has(foldCase(file.path)) || extended.has(file) || (replaces && differing.has(file)),
  );
  if (wanted.length > 0) await changeDraft(workspace, { commands: [{ kind: "put", files: wanted }] });
  return { ...rest, added: wanted.length, replaced: replaces ? differing.size : 0, conflicts: [] };
}

export async function addGameFiles(
  workspace: Workspace,
  files: GameFile[],
  onConflict: OnConflict | undefined,
  work: Work,
): Promise<DraftAddition> {
  const candidates = files.map((file) => ({
    file,
    path: file.path,
    keepsDate: workspace.game.files.winner(file.path)?.file === file,
  }));
  return add(workspace, await readCandidates(candidates, work), onConflict, work);
}

export async function copyToDraft(
  workspace: Workspace,
  { scope, onConflict }: { scope: Scope; onConflict?: OnConflict },
  work: Work,
): Promise<DraftAddition> {
  const copies = await copiesInScope(workspace, scope, work);
  const hasMap = workspace.game.profile.game === "ta" && copies.some(({ file }) => isMapFile(file.path));
  const companions = hasMap ? await companionsOfMaps(await loadGame(workspace.game, work), copies, work) : [];
  return addGameFiles(workspace, [...copies.map(({ file }) => file), ...companions], onConflict, work);
}

export async function addUnitToDraft(
  workspace: Workspace,
  { name, onConflict }: { name: string; onConflict?: OnConflict },
  work: Work,
): Promise<DraftAddition> {
  const loaded = await loadGame(workspace.game, work);
  const { files } = await packageUnit(loaded, requireUnit(loaded, name), work);
  const needed = [...files.values()].map(({ file }) => file);
  return addGameFiles(workspace, needed, onConflict, work);
}

export interface PickedFiles extends Pick<PaintRequest, "kept"> {
  /** Each path starts with the name of what was picked. There is no `file` if the browser would not give it. */
  picked: { path: string; file?: Blob & { lastModified?: number } }[];
  /** A folder of the draft, as typed. */
  into?: string;
  /** For one file: the path of the draft's file that it replaces. */
  replacing?: string;
  onConflict?: OnConflict;
  /** The user wants them as they are, whatever their format. */
  isAsked?: boolean;
}

/** Reads the bytes now: a picked file is only a reference, and goes stale when the disk changes. */
export async function addFilesToDraft(
  workspace: Workspace,
  { picked, into = "", replacing, onConflict, isAsked, kept }: PickedFiles,
  work: Work,
): Promise<DraftAddition> {
  const wanted = inLooseOrder(picked).filter(
    ({ path }) => !path.split("/").some(isSystemFile) && !isTemporaryFile(path),
  );
  const ownPaths = wanted.map(({ path }) => path);
  const paths = placePicked(ownPaths, typedFolder(into), workspace.game.profile);
  const candidates = wanted.map(({ path, file }, index): Candidate => {
    const source = file
      ? blobSource(file)
      : failingSource(new HpiError("unreadable", "the browser could not open it"));
    const date = file?.lastModified && Math.floor(file.lastModified / 1000);
    return { path: replacing ?? paths[index], file: { path, size: source.size, date, source } };
  });
  const [fitting, mismatches] = [new Array<Candidate>(), new Array<FormatMismatch>()];
  for (const [index, candidate] of candidates.entries()) {
    const { path, file } = wanted[index];
    const arrival = {
      name: baseName(path),
      ownPath: candidate.path,
      isReplacing: replacing !== undefined,
      kept,
    };
    const mismatch = file && !isAsked && (await findMismatch(workspace.game, { ...arrival, file }, work));
    if (mismatch) mismatches.push(mismatch);
    else fitting.push(candidate);
  }
  return {
    ...(await add(workspace, await readCandidates(fitting, work), replacing ? "replace" : onConflict, work)),
    mismatches,
  };
}

/** Where a file of the draft is to get a path that needs other contents than it has. */
export async function mismatchOfRename(
  { draft, game }: Workspace,
  { id, path, kept }: { id: string; path: string } & Pick<PaintRequest, "kept">,
  work: Work,
): Promise<FormatMismatch | undefined> {
  const [old, ownPath] = [draft?.files.find((file) => file.id === id), typedPath(path)];
  const needsOf = (each: string): string => artKindOf(each, game.profile) ?? extensionOf(each);
  if (!old || !isGameFormat(ownPath) || needsOf(old.path) === needsOf(ownPath)) return undefined;
  const file = new Blob([old.contents]);
  return findMismatch(game, { name: baseName(old.path), file, ownPath, kept }, work);
}

/** A new draft with a source's files, and its name. With `keepFiles`, those of the present draft go on top. */
export async function startDraftFrom(
  workspace: Workspace,
  { id, keepFiles }: { id: string; keepFiles?: boolean },
  work: Work,
): Promise<DraftAddition> {
  const { kind, name: own } = workspace.source(id);
  const copies = await copiesInScope(workspace, { kind: "sources", ids: [id] }, work);
  const candidates = copies.map(({ file }) => ({ file, path: file.path, keepsDate: true }));
  const { files, ...rest } = await readCandidates(candidates, work);
  const name = kind === "loose" ? newDraftName(workspace.gameWithoutDraft, []) : baseName(own);
  await runCommands(workspace, (draft) => {
    const kept = keepFiles ? draft : undefined;
    const drafted = new Set(kept?.files.map(({ path }) => foldCase(path)));
    return [
      { kind: kept ? "setName" : "start", name },
      { kind: "put", files: files.filter(({ path }) => !drafted.has(foldCase(path))) },
    ];
  });
  return { ...rest, added: files.length, replaced: 0, conflicts: [] };
}
