// Changing a file that is not text: its bytes as the draft has them, and putting the result there.
import { HpiError } from "../../bytes/error.ts";
import type { Bytes } from "../../bytes/source.ts";
import type { DraftCommand } from "../../draft/draft-commands.ts";
import { toDraftContents } from "../../draft/draft-contents.ts";
import { DRAFT_ID, type Copy } from "../../layering/source.ts";
import { runCommands } from "./draft.ts";
import type { CopyRef, Workspace } from "../workspace.ts";

export interface EditedFile {
  path: string;
  /** The copy to start from where the draft has none. By default, the winner. */
  ref?: CopyRef;
}

/** The draft's comes first, so that no earlier change is lost. */
export function copyToEdit(workspace: Workspace, { path, ref }: EditedFile): Copy | undefined {
  return (
    workspace.findCopy({ source: DRAFT_ID, path, twin: 0 }) ??
    (ref ? workspace.findCopy(ref) : workspace.game.files.winner(path))
  );
}

export function requireCopyToEdit(workspace: Workspace, file: EditedFile): Copy {
  const copy = copyToEdit(workspace, file);
  if (!copy) throw new HpiError("not-found", "there is no such file", { path: file.path });
  return copy;
}

/** One undo step. `make` runs in the draft's turn, so it sees every change before it. `removing` is the id of a file that goes. */
export function putInDraft(
  workspace: Workspace,
  make: () => Promise<{ path: string; bytes: Bytes }[]>,
  removing?: string,
): Promise<void> {
  return runCommands(workspace, async () => [
    { kind: "remove", ids: removing ? [removing] : [] },
    putCommand(await make()),
  ]);
}

export function putCommand(files: { path: string; bytes: Bytes }[]): DraftCommand {
  return { kind: "put", files: files.map(({ path, bytes }) => ({ path, contents: toDraftContents(bytes) })) };
}
