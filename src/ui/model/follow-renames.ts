import { foldCase } from "../../bytes/letter-case.ts";
import { sizeOfContents } from "../../draft/draft-contents.ts";
import { draftFileAt, type Draft, type DraftFile } from "../../draft/draft.ts";
import { DRAFT_ID, labelOfSource } from "../../layering/source.ts";
import { keyOfId } from "../../layering/tree-ids.ts";
import { reveal } from "./navigation.ts";
import { soleId } from "./selection.ts";
import { getState, setState, type State } from "./store.ts";

type FileName = Pick<DraftFile, "id" | "path">;

/** The draft's file that is open in Files. */
function shownFile(draft: Draft | undefined, { focus, selection } = getState()): FileName | undefined {
  const id = soleId(selection);
  if (!id || focus?.kind === "compare" || (focus?.kind === "copy" && focus.ref.source !== DRAFT_ID))
    return undefined;
  const file = draftFileAt(draft, keyOfId(id));
  return file && { id: file.id, path: file.path };
}

/** Where the draft's file that is open in Files gets another path, its editor or preview goes with it. */
export function followRenames(before: Draft | undefined, after: Draft | undefined): void {
  follow(shownFile(before), after);
}

/** Gives the function that does the same on coming back to this place. A first edit may be on its way until `rest`. */
export function markDraftFile(place: State, rest: Promise<void>): () => void {
  let file = shownFile(place.draft, place);
  void rest.then(() => (file ??= shownFile(getState().draft, place)));
  return () => follow(file, getState().draft);
}

function follow(old: FileName | undefined, after: Draft | undefined): void {
  if (!old) return;
  const { focus } = getState();
  const now = after?.files.find((file) => file.id === old.id);
  if (!now && focus?.kind === "edit") setState({ focus: undefined });
  if (!now || foldCase(now.path) === foldCase(old.path)) return;

  const { path, contents } = now;
  const ref = { source: DRAFT_ID, path, twin: 0 };
  const copy = {
    ref,
    path,
    size: sizeOfContents(contents),
    sourceName: labelOfSource({ name: after?.name ?? "", kind: "draft" }),
  };
  reveal(path, focus?.kind === "edit" ? { kind: "edit", copy } : { kind: "copy", ref });
}
