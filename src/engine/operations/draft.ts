import type { DraftCommand } from "../../draft/draft-commands.ts";
import { lossOfEdit, newDraftName, type DraftLoss } from "../../draft/draft-name.ts";
import { Workspace } from "../workspace.ts";

/** Runs commands as one undo step, starting a draft if there is none. An empty list only starts one. */
export function changeDraft(
  workspace: Workspace,
  { commands, group }: { commands: DraftCommand[]; group?: string },
): Promise<void> {
  return workspace.drafts.change((draft) => (draft ? commands : withStart(workspace, commands)), group);
}

export function undoDraft({ drafts }: Workspace, { kind }: { kind: "undo" | "redo" }): Promise<void> {
  return drafts.step(kind);
}

function withStart({ gameWithoutDraft }: Workspace, commands: DraftCommand[]): DraftCommand[] {
  const paths = commands.flatMap((command) =>
    command.kind === "put" ? command.files.map(({ path }) => path) : [],
  );
  return [{ kind: "start", name: newDraftName(gameWithoutDraft, paths) }, ...commands];
}

/** Nothing, if an edit of this path will be what the game uses. */
export function draftLoss(
  { gameWithoutDraft: game, draft }: Workspace,
  { path }: { path: string },
): DraftLoss | undefined {
  return lossOfEdit(game, draft?.name ?? newDraftName(game, [path]), path);
}
