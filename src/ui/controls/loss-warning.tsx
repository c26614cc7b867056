import type { ReactElement } from "react";
import { useQuery } from "./use-query.ts";
import { Callout } from "./callout.tsx";
import { changeDraft, makeDraftOf } from "../model/draft-actions.ts";

/** Says where an edit would not reach the game, and offers what works. `subject` names all the files that lose as this one does. */
export function LossWarning({ path, subject }: { path: string; subject?: string }): ReactElement | null {
  const { data } = useQuery("draftLoss", { path });
  if (!data) return null;
  const { winner, betterName } = data;
  if (winner.kind === "loose") {
    return (
      <Callout tone="warning">
        No archive can override a loose file. For the game to use your edit, move the loose {subject ?? path}{" "}
        out of its folder.
      </Callout>
    );
  }
  return (
    <Callout tone="warning">
      <p>
        {betterName
          ? `Under its name, the draft loses ${subject ?? "this file"} to ${winner.name}.`
          : `No archive can override ${winner.name}, so the game would not use your edit. Change ${winner.name} itself: the draft gets its name and its files, and keeps your own.`}
      </p>
      <button
        className="button small"
        onClick={() =>
          void (betterName
            ? changeDraft([{ kind: "setName", name: betterName }])
            : makeDraftOf(winner.id, true))
        }
      >
        {betterName ? `Rename the draft to ${betterName}` : `Make it a draft of ${winner.name}`}
      </button>
    </Callout>
  );
}
