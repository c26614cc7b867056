import { cloneUnit, buildersOf } from "../../export/clone/clone-unit.ts";
import type { Clone, CloneRequest } from "../../export/clone/cloning.ts";
import { distinct } from "../../collections/collections.ts";
import { nameWarnings } from "../../export/export-warnings.ts";
import { readBuildMenus } from "../../game/build-menus.ts";
import { numberOf } from "../../game/field-values.ts";
import { effectiveDefinition, labelOfUnit, loadGame } from "../../game/loaded-game.ts";
import type { Work } from "../../jobs/work.ts";
import { putInDraft } from "../draft/edited-file.ts";
import type { NewArchiveFiles } from "../export/new-archive.ts";
import type { Workspace } from "../workspace.ts";
import { requireUnit } from "./unit-details.ts";

/** Each field is a promise to scripts. */
export interface CloneReport extends Pick<Clone, "done" | "warnings"> {
  files: string[];
}

async function makeClone({ game }: Workspace, request: CloneRequest, work: Work): Promise<Clone> {
  const loaded = await loadGame(game, work);
  return cloneUnit(loaded, requireUnit(loaded, request.unit), request, work);
}

function reportOfClone({ files, done, warnings }: Clone): CloneReport {
  return { files: files.map(({ path }) => path), done, warnings };
}

/** For an archive of this name. */
export async function cloneAsArchive(
  workspace: Workspace,
  { archiveName, ...request }: CloneRequest & { archiveName: string },
  work: Work,
): Promise<{ archive: NewArchiveFiles; report: CloneReport }> {
  const clone = await makeClone(workspace, request, work);
  clone.warnings.push(...nameWarnings(archiveName, "v1", workspace.game.profile));
  return { archive: { files: clone.files, format: "v1" }, report: reportOfClone(clone) };
}

export async function previewClone(
  workspace: Workspace,
  request: CloneRequest,
  work: Work,
): Promise<CloneReport> {
  return reportOfClone(await makeClone(workspace, request, work));
}

export function cloneToDraft(workspace: Workspace, request: CloneRequest, work: Work): Promise<void> {
  return putInDraft(workspace, async () => (await makeClone(workspace, request, work)).files);
}

/** Every builder, with those of this unit first. */
export async function builderChoices(
  { game }: Workspace,
  { unit }: { unit: string },
  work: Work,
): Promise<{ name: string; label: string; isOwn: boolean }[]> {
  const loaded = await loadGame(game, work);
  const own = buildersOf(await readBuildMenus(loaded, work), unit).flatMap(
    (name) => effectiveDefinition(loaded, "unit", name)?.name ?? (loaded.hasBaseGame ? [] : name),
  );
  const all = [...loaded.inUse.values()]
    .filter((each) => each.kind === "unit" && numberOf(each, "Builder") > 0)
    .map(({ name }) => name);
  return distinct([...own, ...all.sort()]).map((name) => ({
    name,
    label: labelOfUnit(loaded, name),
    isOwn: own.includes(name),
  }));
}
