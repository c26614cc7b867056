import { isSameName } from "../../bytes/letter-case.ts";
import type { Bytes } from "../../bytes/source.ts";
import { groupBy } from "../../collections/collections.ts";
import type { DraftCommand } from "../../draft/draft-commands.ts";
import { lossOfEdit, newDraftName, type DraftLoss } from "../../draft/draft-name.ts";
import { draftFileAt } from "../../draft/draft.ts";
import type { Pack } from "../../export/packs/pack.ts";
import { readFile } from "../../formats/hapi/read-files.ts";
import type { Work } from "../../jobs/work.ts";
import { listOf } from "../../wording/format.ts";
import { runCommands } from "../draft/draft.ts";
import { putCommand } from "../draft/edited-file.ts";
import { Workspace } from "../workspace.ts";

/** What goes with a pack's files into the draft: obsolete files go, and the draft gets a name under which it wins. */
export function commandsWithPack(
  { draft, gameWithoutDraft: game }: Workspace,
  { files, obsolete }: Pack,
): { commands: DraftCommand[]; notes: string[] } {
  const paths = [...files.values()].map(({ file }) => file.path);
  const ids = obsolete.flatMap((path) => draftFileAt(draft, path)?.id ?? []);
  const commands: DraftCommand[] = [{ kind: "remove", ids }];
  const notes: string[] = [];
  const lossesOf = (name: string): (DraftLoss & { path: string })[] =>
    paths.flatMap((path) => {
      const loss = lossOfEdit(game, name, path);
      return loss ? { ...loss, path } : [];
    });

  let name = draft?.name ?? newDraftName(game, paths);
  // A draft with an archive's name stands in for that archive, and would not under another.
  const isBuildOfArchive = game.sources.some((source) => isSameName(source.name, name));
  const loss = lossesOf(name).find(({ betterName }) => betterName);
  if (draft && loss && !isBuildOfArchive) {
    name = newDraftName(game, [...draft.files.map(({ path }) => path), ...paths]);
    commands.push({ kind: "setName", name });
    notes.push(`The draft is now named ${name}, because it would lose ${loss.path} to ${loss.winner.name}.`);
  }
  for (const [winner, lost] of groupBy(lossesOf(name), ({ winner }) => winner.name))
    notes.push(`In the open folder, the draft loses ${listOf(lost.map(({ path }) => path))} to ${winner}.`);
  return { commands, notes };
}

/** For a pack that replaces nothing unasked. `plan` runs in the draft's turn. One undo step. */
export function putPackInDraft(workspace: Workspace, plan: () => Promise<Pack>, work: Work): Promise<void> {
  return runCommands(workspace, async () => {
    const pack = await plan();
    const files: { path: string; bytes: Bytes }[] = [];
    for (const { file } of pack.files.values())
      files.push({ path: file.path, bytes: await readFile(file, work) });
    return [putCommand(files), ...commandsWithPack(workspace, pack).commands];
  });
}
