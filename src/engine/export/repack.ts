import { HpiError } from "../../bytes/error.ts";
import type { ByteSink, ByteSource } from "../../bytes/source.ts";
import { distinct } from "../../collections/collections.ts";
import { exportWarnings, nameWarnings } from "../../export/export-warnings.ts";
import { DamagedFilesError, verifyOnce } from "../../formats/hapi/verify.ts";
import { writeArchive, type PackOptions } from "../../formats/hapi/write-archive.ts";
import { loadGame } from "../../game/loaded-game.ts";
import type { Work } from "../../jobs/work.ts";
import { isInGameFolder } from "../../layering/game-names.ts";
import { gameOfFiles } from "../../layering/game-of-files.ts";
import type { Source } from "../../layering/source.ts";
import type { NamedInput } from "../open/named-input.ts";
import { changeReport, type ChangeReport } from "./change-report.ts";
import { planExport } from "./export-plan.ts";
import { copiesInScope, type Scope } from "../files/scope.ts";
import { viewsOfDamage } from "../views.ts";
import { Workspace } from "../workspace.ts";
import { withGoodCopies } from "./merging.ts";

/** The format is by default that of the game which the files are for. */
export interface RepackRequest extends PackOptions {
  name: string;
  skipDamaged?: boolean;
}

export interface RepackPlan {
  files: number;
  bytes: number;
  changes: ChangeReport[];
  write: (sink: ByteSink, work: Work) => Promise<ByteSource>;
  /** The sources' names, from the highest priority to the lowest. */
  order: string[];
  leftOut: { path: string; reason: string }[];
  warnings: string[];
}

/** Archives by themselves go in whether the game would mount them or not. Of a folder, the winning files do. */
export async function planRepack(
  workspace: Workspace,
  { name, skipDamaged, ...request }: RepackRequest,
  work: Work,
): Promise<RepackPlan> {
  const { game, openedSources } = workspace;
  const isFolder = openedSources.some(({ kind }) => kind === "loose");
  const scope: Scope = isFolder
    ? { kind: "everything" }
    : { kind: "sources", ids: openedSources.map(({ id }) => id) };
  // An archive that is repacked by itself may hold Kingdoms' files in the wrong version.
  const { loneArchive } = workspace;
  const isKingdoms =
    game.profile.game === "kingdoms" ||
    (loneArchive &&
      (loneArchive.inspection.version === 2 || (await gameOfFiles(loneArchive.files)) === "kingdoms"));
  const format = request.format ?? (isKingdoms ? "v2" : "v1");
  const { copies } = await withGoodCopies(
    workspace,
    scope,
    skipDamaged ? await copiesInScope(workspace, scope, work) : [],
    work,
  );
  const verified = await verifyOnce(
    copies.map(({ file }) => file),
    work,
  );
  const damaged = viewsOfDamage(verified.damaged, copies);
  const leaveOut = damaged.map(({ copy }) => copy.ref);
  const plan = await planExport(
    workspace,
    { scope, name, destination: format, includeExtras: false, omitIdentical: false, leaveOut },
    work,
  );
  if (plan.files.length === 0 && workspace.loneArchive?.files.length !== 0)
    throw new HpiError("not-found", "there are no files to pack");
  return {
    files: plan.files.length,
    bytes: plan.size,
    changes: plan.changes.map(changeReport),
    write: (sink, writing) =>
      writeArchive(plan, sink, { ...request, format }, writing).catch((error: unknown) => {
        if (!(error instanceof DamagedFilesError)) throw error;
        throw new HpiError(
          "damaged",
          `${error.message} Nothing was written. With --skip-damaged, the undamaged files are packed.`,
        );
      }),
    order: distinct([...game.files.sources, ...game.sources]).map((source) => source.name),
    leftOut: [
      ...damaged.map(({ copy, reason }) => ({ path: copy.path, reason })),
      ...plan.systemFiles.map(({ file }) => ({
        path: file.path,
        reason: "it belongs to the system or to git",
      })),
      ...plan.extras.map(({ file }) => ({
        path: file.path,
        reason: "the game never reads it from an archive",
      })),
      ...(isFolder ? game.skipped : []).map(({ source, detail }) => ({ path: source.name, reason: detail })),
    ],
    warnings: [
      ...exportWarnings(plan.copies, format, await loadGame(game, work)),
      ...nameWarnings(name, format, game.profile),
      ...plan.mergeNotes,
    ],
  };
}

/** Mounts the archives of several sources in the first one's workspace, as if they lay in one folder. Gives what is left out. */
export function mountTogether(sources: readonly { workspace: Workspace; input: NamedInput }[]): string[] {
  const notices: string[] = [];
  const archives = sources.flatMap(
    ({ workspace: { loneArchive, game }, input: { name, isFolder } }): Source[] => {
      if (loneArchive) return [loneArchive];
      const own = game.layers.map(({ source }) => source).filter(({ kind }) => kind === "archive");
      const loose = game.sources.flatMap(({ kind, files }) => (kind === "loose" ? files : []));
      if (isFolder || own.length === 0 || loose.some(({ path }) => isInGameFolder(path, game.profile)))
        throw new HpiError(
          "bad-option",
          `only archives, and zips of them, can be merged. Repack ${name} by itself first`,
        );
      for (const { path } of loose) notices.push(`Left out ${path} of ${name}: it is in no archive.`);
      for (const { source, detail } of game.skipped)
        notices.push(`Left out ${source.name} of ${name}: ${detail}.`);
      return own;
    },
  );
  sources[0].workspace.mount(archives.map((archive, index) => ({ ...archive, id: String(index) })));
  return notices;
}
