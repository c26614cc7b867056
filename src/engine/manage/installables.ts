// From what the user wants installed to the archives that go into the game folder.
import { HpiError } from "../../bytes/error.ts";
import { blobSource } from "../../bytes/source.ts";
import { isSystemCopy } from "../../export/extras.ts";
import { planStoredOrder } from "../../export/stored-order.ts";
import { DamagedFilesError, verifyFiles } from "../../formats/hapi/verify.ts";
import { writeArchive } from "../../formats/hapi/write-archive.ts";
import type { Work } from "../../jobs/work.ts";
import { orderArchives } from "../../layering/mount-order.ts";
import { inputId, openSource, type InputFile } from "../../layering/open-sources.ts";
import { versionFor } from "../../layering/skip-reasons.ts";
import { DRAFT_ID, type Copy, type Source } from "../../layering/source.ts";
import { isSwitchedOn } from "../../layering/what-ifs.ts";
import type { NewArchive } from "../../manager/plan-install.ts";
import { countOf, listOf } from "../../wording/format.ts";
import { copiesInScope } from "../files/scope.ts";
import { saveRepaired } from "../export/saving.ts";
import { archivesOfMod, idOfLooseFiles, looseFilesOfMod, withModArchives } from "../open/mod-contents.ts";
import type { Workspace } from "../workspace.ts";
import { sumOf } from "../../collections/collections.ts";
import { isTopArchive } from "../../manager/folder-paths.ts";

/** "added" is every mod that was opened on top of the folder. */
export type Installable = { from: "draft" | "added" } | { from: "repair"; id: string };

interface Installation {
  archives: NewArchive[];
  warnings: string[];
}

export async function archivesToInstall(
  workspace: Workspace,
  what: Installable,
  work: Work,
): Promise<Installation> {
  if (what.from === "repair") {
    const { name, blob } = await saveRepaired(workspace, what, work);
    return { archives: [{ name, source: blobSource(blob), repairs: name }], warnings: [] };
  }
  if (what.from === "draft") {
    const { draft } = workspace;
    if (!draft?.files.length) throw new HpiError("not-found", "The draft has no files to install.");
    const copies = await copiesInScope(workspace, { kind: "sources", ids: [DRAFT_ID] }, work);
    return {
      archives: [
        await pack(
          workspace,
          draft.name,
          copies.filter((copy) => !isSystemCopy(copy)),
          work,
        ),
      ],
      warnings: [],
    };
  }
  const installation: Installation = { archives: [], warnings: [] };
  const added = workspace.folder?.added ?? [];
  for (const { title, inputs } of added) await addMod(workspace, title, inputs, installation, work);
  if (installation.archives.length === 0)
    throw new HpiError(
      "not-found",
      added.some(({ inputs }) => inputs.some(({ path }) => isTopArchive(path)))
        ? "there is nothing to install while it is switched off"
        : "there is nothing to install: no archive, and no game folder such as units",
      { source: listOf(added.map(({ title }) => title)) },
    );
  return installation;
}

/** Its archives go in with the names and switches on screen, and its loose game files are packed into one more. */
async function addMod(
  workspace: Workspace,
  title: string,
  inputs: readonly InputFile[],
  { archives, warnings }: Installation,
  work: Work,
): Promise<void> {
  const {
    game: { profile, settings },
    whatIfs,
  } = workspace;
  const own: Source[] = [];
  for (const input of archivesOfMod({ inputs })) {
    const id = inputId(input);
    const name = Object.hasOwn(whatIfs.names, id) ? whatIfs.names[id] : input.path;
    if (!isSwitchedOn(whatIfs, { id })) {
      warnings.push(`${name} is switched off, so it stays out.`);
      continue;
    }
    const source = await openSource({ ...input, path: name });
    if (source.inspection.error) throw source.inspection.error;
    const { damaged } = await verifyFiles(source.files, work);
    if (damaged.length > 0) throw new DamagedFilesError(damaged);
    for (const { detail, advice } of orderArchives([source], profile, { ...settings, discScan: true })
      .skipped)
      warnings.push(`The game will not mount ${source.name}: ${detail}. ${advice}`);
    archives.push({ name, source: input.source });
    own.push(source);
  }
  const { files = [], disc = [] } = workspace.folder ?? {};
  const game = withModArchives(await workspace.gameOf([...files, ...disc], work.job), own);
  const { name: usual, copies, leftOut } = looseFilesOfMod({ title, inputs }, game);
  const id = idOfLooseFiles({ title });
  const name = Object.hasOwn(whatIfs.names, id) ? whatIfs.names[id] : usual;
  if (leftOut.length > 0)
    warnings.push(
      `Only archives are installed, so ${countOf(leftOut.length, "file")} of ${title} stay${leftOut.length === 1 ? "s" : ""} out: ${listOf(leftOut, 6)}.`,
    );
  if (copies.length === 0) return;
  if (!isSwitchedOn(whatIfs, { id })) return void warnings.push(`${name} is switched off, so it stays out.`);
  warnings.push(`The loose files of ${title} are packed into ${name}.`);
  archives.push(await pack(workspace, name, copies, work));
}

async function pack(workspace: Workspace, name: string, copies: Copy[], work: Work): Promise<NewArchive> {
  const { profile } = workspace.game;
  const format = `v${versionFor(profile)}` as const;
  const output = await workspace.createOutput(sumOf(copies, ({ file }) => file.size));
  await writeArchive(await planStoredOrder(copies, format, profile, work), output, { format }, work);
  return { name, source: blobSource(await output.toBlob()) };
}
