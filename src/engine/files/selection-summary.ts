import { sumOf } from "../../collections/collections.ts";
import type { Work } from "../../jobs/work.ts";
import { DRAFT_ID } from "../../layering/source.ts";
import { withTwins } from "./scope.ts";
import { selectedFiles, type SelectionStep } from "./selection.ts";
import { viewOfCopy, type CopyView } from "../views.ts";
import type { Workspace } from "../workspace.ts";

const MAX_LISTED = 150;

export interface SelectionSummary {
  files: number;
  size: number;
  isFromDraft: boolean;
  /** The first of them. */
  copies: (CopyView & { isWinner: boolean })[];
}

export async function selectionSummary(
  workspace: Workspace,
  { steps }: { steps: SelectionStep[] },
  work: Work,
): Promise<SelectionSummary> {
  const copies = withTwins(await selectedFiles(workspace, steps, work));
  return {
    files: copies.length,
    size: sumOf(copies, ({ file }) => file.size),
    isFromDraft: copies.length > 0 && copies.every(({ source }) => source.id === DRAFT_ID),
    copies: copies.slice(0, MAX_LISTED).map((copy) => ({
      ...viewOfCopy(copy),
      isWinner: workspace.game.files.winner(copy.file.path)?.file === copy.file,
    })),
  };
}
