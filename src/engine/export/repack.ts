import { HpiError } from "../../bytes/error.ts";
import { foldCase } from "../../bytes/letter-case.ts";
import { distinct } from "../../collections/collections.ts";
import { exportWarnings, nameWarnings } from "../../export/export-warnings.ts";
import { findIdentical } from "../../formats/hapi/compare-files.ts";
import { verifyOnce } from "../../formats/hapi/verify.ts";
import { loadGame } from "../../game/loaded-game.ts";
import type { Work } from "../../jobs/work.ts";
import { versionFor } from "../../layering/skip-reasons.ts";
import type { Source } from "../../layering/source.ts";
import { listOf } from "../../wording/format.ts";
import { planExport, type ExportPlan } from "./export-plan.ts";
import { copiesInScope, type Scope } from "../files/scope.ts";
import { viewsOfDamage } from "../views.ts";
import { Workspace } from "../workspace.ts";

export interface RepackRequest {
  name: string;
  /** By default that of the archives. */
  format?: "v1" | "v2";
  skipDamaged?: boolean;
}

export interface RepackPlan {
  plan: ExportPlan;
  format: "v1" | "v2";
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
  const format =
    request.format ??
    (versionFor(game.profile) === 2 || workspace.loneArchive?.inspection.version === 2 ? "v2" : "v1");

  const copies = skipDamaged ? await copiesInScope(workspace, scope, work) : [];
  const damaged = viewsOfDamage(
    (
      await verifyOnce(
        copies.map(({ file }) => file),
        work,
      )
    ).damaged,
    copies,
  );
  const leaveOut = damaged.map(({ copy }) => copy.ref);
  const plan = await planExport(
    workspace,
    { scope, name, destination: format, includeExtras: false, omitIdentical: false, leaveOut },
    work,
  );
  if (plan.files.length === 0 && workspace.loneArchive?.files.length !== 0)
    throw new HpiError("not-found", "there are no files to pack");
  return {
    plan,
    format,
    order: distinct([...game.files.sources, ...game.sources]).map((source) => source.name),
    leftOut: [
      ...damaged.map(({ copy, reason }) => ({ path: copy.path, reason })),
      ...plan.systemFiles.map(({ file }) => ({ path: file.path, reason: "kept by the system or by git" })),
      ...plan.extras.map(({ file }) => ({
        path: file.path,
        reason: "the game never reads it from an archive",
      })),
      ...(isFolder ? game.skipped : []).map(({ source, detail }) => ({ path: source.name, reason: detail })),
    ],
    warnings: [
      ...exportWarnings(plan.copies, format, await loadGame(game, work)).map(({ message }) => message),
      ...nameWarnings(name, format),
      ...(isFolder || workspace.loneArchive ? [] : await lossWarnings(openedSources, plan, work)),
    ],
  };
}

/** A sentence for each archive whose differing copies lose their paths to another's. */
async function lossWarnings(
  sources: readonly Source[],
  { copies }: ExportPlan,
  work: Work,
): Promise<string[]> {
  const packed = new Map(copies.map((copy) => [foldCase(copy.file.path), copy]));
  const warnings: string[] = [];
  for (const { id, name, files } of sources) {
    const hidden = files.flatMap((file) => {
      const winner = packed.get(foldCase(file.path));
      return winner && winner.source.id !== id ? { file, winner } : [];
    });
    const identical = await findIdentical(hidden, ({ file, winner }) => [file, winner.file], work);
    const lost = hidden.filter((each) => !identical.has(each)).map(({ file }) => file.path);
    if (lost.length > 0)
      warnings.push(
        `Another archive's differing copy is packed in place of that in ${name}: ${listOf(lost, 10)}.`,
      );
  }
  return warnings;
}
