// What was typed for a COB, with the comments and mistakes that it cannot hold. It lasts until the page closes.
import { create } from "zustand";
import { foldCase } from "../../bytes/letter-case.ts";
import type { ListedDraft } from "../../draft/draft-list.ts";
import { getState } from "./store.ts";
import { useDraftStorage } from "./draft-storage.ts";

export interface TypedScript {
  path: string;
  folderId?: string;
  draftId: string;
  text: string;
  /** How the COB decompiled when the text last compiled. */
  decompiled: string;
  compiles: boolean;
}

const typed = new Set<TypedScript>();
const useChanges = create(() => ({ count: 0 }));
const noteChange = (): void => useChanges.setState(({ count }) => ({ count: count + 1 }));

addEventListener("beforeunload", (event) => {
  if ([...typed].some(isUnstored)) event.preventDefault();
});

export function isUnstored(script: TypedScript): boolean {
  return typed.has(script) && !script.compiles;
}

/** Text that has never compiled starts no draft, so it may have none. */
export function draftOfTyped({ draftId }: TypedScript): ListedDraft | undefined {
  return useDraftStorage.getState().list.drafts.find(({ id, draft }) => id === draftId && draft);
}

/** The shown draft's text, or else one of the open folder that has no draft. */
export function findTyped(path: string): TypedScript | undefined {
  const ofPath = [...typed].filter((script) => foldCase(script.path) === foldCase(path));
  return (
    ofPath.find(({ draftId }) => draftId === useDraftStorage.getState().shownId) ??
    ofPath.find((script) => script.folderId === getState().folder?.id && !draftOfTyped(script))
  );
}

export function forgetTyped(script: TypedScript | undefined): void {
  if (script && typed.delete(script)) noteChange();
}

/** For the shown draft, in place of what `findTyped` gave. It counts as unstored until `markCompiled`. */
export function keepTyped(path: string, text: string, decompiled: string): TypedScript {
  forgetTyped(findTyped(path));
  const [folderId, draftId] = [getState().folder?.id, useDraftStorage.getState().shownId];
  const script = { path, folderId, draftId, text, decompiled, compiles: false };
  typed.add(script);
  noteChange();
  return script;
}

export function markCompiled(script: TypedScript): void {
  script.compiles = true;
  noteChange();
}

/** The paths of the COBs whose text in the shown draft does not compile. */
export function useUncompiledTyped(): string[] {
  useChanges();
  return [...typed].flatMap((script) =>
    isUnstored(script) && findTyped(script.path) === script ? script.path : [],
  );
}
