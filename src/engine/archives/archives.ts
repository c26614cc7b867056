import { groupBy, sumOf } from "../../collections/collections.ts";
import type { Archive, Method } from "../../formats/hapi/archive.ts";
import type { Work } from "../../jobs/work.ts";
import { confirmRefusal, verdictOn, type Refusal, type MountVerdict } from "../../layering/skip-reasons.ts";
import type { Source } from "../../layering/source.ts";
import { foldersAround } from "../../layering/tree-ids.ts";
import { readPackings } from "./packings.ts";
import type { CopyRef, Workspace } from "../workspace.ts";

export interface ArchiveFacts {
  key: number;
  /** Of the archive's own file. */
  size: number;
  folders: number;
  packedSize: number;
  methods: { method: Method; files: number }[];
  twinFolders: string[];
}

export interface Rival {
  id: string;
  name: string;
  paths: number;
}

export interface SourceDetails {
  files: number;
  unpackedSize: number;
  /** These three are absent for the loose files. */
  version?: 1 | 2;
  hasTrailer?: boolean;
  verdict?: MountVerdict;
  /** Only for an archive whose directory could be read. */
  facts?: ArchiveFacts;
  overrides: Rival[];
  overriddenBy: Rival[];
}

export async function sourceDetails(
  workspace: Workspace,
  { id }: { id: string },
  work: Work,
): Promise<SourceDetails> {
  const source = workspace.source(id);
  const { inspection, files, name } = source;
  const score = workspace.game.files.tally.scores.get(source);
  const rivals = (counts?: Map<Source, number>): Rival[] =>
    workspace.game.files.sources
      .map((rival) => ({ id: rival.id, name: rival.name, paths: counts?.get(rival) ?? 0 }))
      .filter(({ paths }) => paths > 0)
      .sort((a, b) => b.paths - a.paths);
  return {
    files: files.length,
    unpackedSize: sumOf(files, (file) => file.size),
    version: inspection?.version,
    hasTrailer: inspection?.hasTrailer,
    verdict: inspection && verdictOn(name, inspection, workspace.game.profile),
    facts: inspection?.archive && (await archiveFacts(inspection.archive, work)),
    overrides: rivals(score?.overrides),
    overriddenBy: rivals(score?.overriddenBy),
  };
}

export async function archiveFacts(archive: Archive, { job }: Work): Promise<ArchiveFacts> {
  const packings = await readPackings(archive, job);
  const paths = [
    ...archive.entries.map(({ path }) => path),
    ...archive.emptyFolders.map((names) => `${names.join("/")}/`),
  ];
  // Entries may share their data.
  const sizesByOffset = new Map(
    [...packings].filter(([{ size }]) => size > 0).map(([{ offset }, each]) => [offset, each.packedSize]),
  );
  return {
    key: archive.key,
    size: archive.source.size,
    folders: new Set(["", ...paths.flatMap(foldersAround)]).size - 1,
    packedSize: sumOf(sizesByOffset.values(), (size) => size),
    methods: [...groupBy(packings.values(), ({ method }) => method)].map(([method, all]) => ({
      method,
      files: all.length,
    })),
    twinFolders: archive.twinFolders,
  };
}

/** Why a source is skipped, once it is known whether a repair would work. */
export async function confirmedRefusal(
  workspace: Workspace,
  { id }: { id: string },
  work: Work,
): Promise<Refusal | undefined> {
  const skipped = workspace.game.skipped.find(({ source }) => source.id === id);
  if (!skipped) return undefined;
  const { source, ...refusal } = skipped;
  return confirmRefusal(refusal, source, work);
}

/** Opens a file as an archive, and gives the new source's id. */
export async function openNested(workspace: Workspace, { ref }: { ref: CopyRef }): Promise<string> {
  return (await workspace.openNested(ref)).id;
}
