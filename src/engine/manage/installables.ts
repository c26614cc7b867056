// From what the user wants installed to the archives that go into the game folder.
import { HpiError } from "../../bytes/error.ts";
import { extensionOf, withoutExtension } from "../../bytes/paths.ts";
import { blobSource } from "../../bytes/source.ts";
import { isExtra, isSystemCopy } from "../../export/extras.ts";
import { safeName } from "../../export/safe-paths.ts";
import { planStoredOrder } from "../../export/stored-order.ts";
import { DamagedFilesError, verifyFiles } from "../../formats/hapi/verify.ts";
import { writeArchive } from "../../formats/hapi/write-archive.ts";
import type { Work } from "../../jobs/work.ts";
import { nameForLooseFiles } from "../../layering/archive-names.ts";
import { isInGameFolder } from "../../layering/game-names.ts";
import { winningDate } from "../../layering/kingdoms-rules.ts";
import { withArchive } from "../../layering/mount-game.ts";
import { orderArchives } from "../../layering/mount-order.ts";
import { inputId, openSource, type InputFile } from "../../layering/open-sources.ts";
import { versionFor } from "../../layering/skip-reasons.ts";
import { looseSource } from "../../layering/sort-order.ts";
import {
  DRAFT_ID,
  entriesOf,
  hasArchiveExtension,
  plannedArchive,
  type Copy,
} from "../../layering/source.ts";
import { isSwitchedOn } from "../../layering/what-ifs.ts";
import type { NewArchive } from "../../manager/plan-install.ts";
import { countOf, listOf } from "../../wording/format.ts";
import { copiesInScope } from "../files/scope.ts";
import { saveRepaired } from "../export/saving.ts";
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
  const own = inputs.filter(({ path }) => isTopArchive(path));
  for (const input of own) {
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
  }
  const rest = entriesOf(looseSource(inputs.filter(({ path }) => !isTopArchive(path)))).filter(
    (copy) => !isSystemCopy(copy),
  );
  const isData = (copy: Copy): boolean => {
    const { path } = copy.file;
    return isInGameFolder(path, profile) && !isExtra(copy) && !hasArchiveExtension(path);
  };
  const [data, leftOut] = [
    rest.filter(isData),
    rest.filter((copy) => !isData(copy)).map(({ file }) => file.path),
  ];
  if (leftOut.length > 0)
    warnings.push(
      `Only archives are installed, so ${countOf(leftOut.length, "file")} of ${title} stay${leftOut.length === 1 ? "s" : ""} out: ${listOf(leftOut, 6)}.`,
    );
  if (data.length === 0) return;
  const stem = extensionOf(title) === "zip" ? withoutExtension(title) : title;
  const { files = [], disc = [] } = workspace.folder ?? {};
  const coming = archives.map(({ name, source }) => ({ path: name, size: source.size, source }));
  const game = await workspace.gameOf([...files, ...disc, ...coming], work.job);
  const name = nameForLooseFiles(
    game,
    withoutExtension(safeName(`${stem}${own.length > 0 ? "-loose" : ""}.ufo`)),
    data.map(({ file }) => file.path),
  );
  warnings.push(`The loose files of ${title} are packed into ${name}.`);
  // They won as loose files. The archive that they replace is no rival, or no second install would be the same.
  const rivals = withArchive(game, plannedArchive("replaced", name, 2, []));
  const dated = data.map(({ file, ...copy }) => ({
    ...copy,
    file: { ...file, date: Math.max(file.date ?? 0, winningDate(rivals, file.path)) },
  }));
  archives.push(await pack(workspace, name, dated, work));
}

async function pack(workspace: Workspace, name: string, copies: Copy[], work: Work): Promise<NewArchive> {
  const { profile } = workspace.game;
  const format = `v${versionFor(profile)}` as const;
  const output = await workspace.createOutput(sumOf(copies, ({ file }) => file.size));
  await writeArchive(await planStoredOrder(copies, format, profile, work), output, { format }, work);
  return { name, source: blobSource(await output.toBlob()) };
}
