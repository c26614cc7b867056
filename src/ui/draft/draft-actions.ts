import { HpiError, messageOf } from "../../bytes/error.ts";
import { cleanTypedPath } from "../../bytes/paths.ts";
import { encodeText, foldCase } from "../../bytes/text.ts";
import { sumOf } from "../../collections/collections.ts";
import type { Draft, DraftFile } from "../../draft/draft-source.ts";
import type { Scope } from "../../engine/scope.ts";
import { countOf, formatExcess } from "../../wording/format.ts";
import { call } from "../bridge/client.ts";
import { runJob } from "../state/jobs.ts";
import { notify, whileOpen } from "../state/notices.ts";
import { describeDamage, warnOfDoubts } from "../state/saving.ts";
import { getState, setState, type Notice } from "../state/store.ts";
import { ACCESS_TOPIC, keepDraft, useKeeping } from "./draft-keeper.ts";

/** Browsers keep Blobs of this much reliably. */
export const MOST_DRAFT_BYTES = 256 * 1024 * 1024;
const MOST_UNDO_STEPS = 100;

/** A digit sorts before letters, so this mounts before other .ufo archives. */
export const EMPTY_DRAFT: Draft = { name: "0-my-mod.ufo", files: [] };

export interface NewFile {
  path: string;
  blob: Blob;
  date?: number;
}

export function sizeOfDraft(draft: Draft | undefined): number {
  return sumOf(draft?.files ?? [], ({ blob }) => blob.size);
}

/** Whether this tab may change the draft. If not, it says why. */
export function mayChangeDraft(): boolean {
  const { status } = useKeeping.getState();
  if (status === "other-tab")
    notify({
      tone: "error",
      topic: ACCESS_TOPIC,
      text: "The draft is open in another tab. Close that tab to change it here.",
    });
  if (status === "loading")
    notify({
      tone: "warning",
      topic: ACCESS_TOPIC,
      text: "The draft is still loading. Try again in a moment.",
    });
  return status !== "other-tab" && status !== "loading";
}

/** One step that can be undone, or part of the last one. False if it was refused, with a notice. */
export function changeDraft(
  change: (draft: Draft) => Draft | undefined,
  { joinsLastStep = false } = {},
): boolean {
  if (!mayChangeDraft()) return false;
  try {
    const before = getState().draft;
    const after = change(before ?? EMPTY_DRAFT);
    requireRoom(sizeOfDraft(after));
    useKeeping.setState(({ past }) => ({
      past: joinsLastStep ? past : [...past, before].slice(-MOST_UNDO_STEPS),
      future: [],
    }));
    keepDraft(after);
    return true;
  } catch (error) {
    notify({ tone: "error", text: messageOf(error), holds: whileDraftStays() });
    return false;
  }
}

function whileDraftStays(): Notice["holds"] {
  const { draft } = getState();
  return (state) => state.draft === draft;
}

export function requireRoom(size: number): void {
  if (size <= MOST_DRAFT_BYTES) return;
  const [shown, limit] = formatExcess(size, MOST_DRAFT_BYTES);
  throw new HpiError("limit", `A draft of ${shown} is over the limit of ${limit}.`);
}

export function undo(): void {
  const { past, future } = useKeeping.getState();
  useKeeping.setState({ past: past.slice(0, -1), future: [...future, getState().draft] });
  keepDraft(past.at(-1));
}

export function redo(): void {
  const { past, future } = useKeeping.getState();
  useKeeping.setState({ past: [...past, getState().draft], future: future.slice(0, -1) });
  keepDraft(future.at(-1));
}

function requireStorable(path: string): void {
  try {
    encodeText(path);
  } catch (error) {
    throw (error as HpiError).at({ path });
  }
}

/** A file takes the place of one with its path, keeping that one's turn in the stored order. */
export function withFiles(draft: Draft, files: readonly NewFile[]): Draft {
  const byKey = new Map(draft.files.map((file) => [foldCase(file.path), file]));
  for (const { path, blob, date = Math.floor(Date.now() / 1000) } of files) {
    requireStorable(path);
    byKey.set(foldCase(path), { id: crypto.getRandomValues(new Uint32Array(3)).join("-"), path, blob, date });
  }
  return { ...draft, files: [...byKey.values()] };
}

/** Adds files, says so, and may give the draft a new name in the same step. */
export function putInDraft(files: readonly NewFile[], name?: string): boolean {
  const before = getState().draft?.files.length ?? 0;
  if (!changeDraft((draft) => ({ ...withFiles(draft, files), name: name ?? draft.name }))) return false;
  const { draft = EMPTY_DRAFT, view } = getState();
  const replaced = before + files.length - draft.files.length;
  notify({
    tone: "info",
    topic: "draft",
    text: `Put ${countOf(files.length, "file")} in the draft ${draft.name}${replaced > 0 ? `, replacing ${countOf(replaced, "file")}` : ""}.`,
    actions:
      view === "draft" ? undefined : [{ label: "Show the draft", run: () => setState({ view: "draft" }) }],
  });
  return true;
}

/** Copies files of the workspace into the draft, or into a new draft of that name. */
export async function addToDraft(scope: Scope, newDraftName?: string): Promise<void> {
  if (!mayChangeDraft()) return;
  const used = newDraftName ? 0 : sizeOfDraft(getState().draft);
  const taken = await runJob("Copying to the draft", (options) =>
    call("takeFiles", { scope, used, limit: MOST_DRAFT_BYTES }, options),
  );
  if (!taken) return;
  if (taken.damaged.length > 0) {
    const text = `${countOf(taken.damaged.length, "file")} could not be read, and did not go into the draft.`;
    notify({ tone: "error", text, details: taken.damaged.map(describeDamage), holds: whileOpen() });
  }
  warnOfDoubts(taken.doubts, "Copied to the draft");
  if (newDraftName) {
    if (changeDraft(() => withFiles({ name: newDraftName, files: [] }, taken.files)))
      setState({ view: "draft" });
  } else if (taken.files.length > 0) putInDraft(taken.files);
}

/** There is one draft, and undo ends with the page, so one that holds files is not dropped unasked. */
export function startDraftFrom(scope: Scope, name: string): void {
  const { draft } = getState();
  const start = (): void => void addToDraft(scope, name);
  if (!draft?.files.length) return start();
  notify({
    tone: "warning",
    topic: "draft",
    text: `The draft ${draft.name} holds ${countOf(draft.files.length, "file")}. Export it first if you want to keep it.`,
    actions: [{ label: `Discard it and start from ${name}`, run: start }],
    holds: whileDraftStays(),
  });
}

export function renameInDraft(file: DraftFile, typed: string): void {
  const path = cleanTypedPath(typed.normalize("NFC"));
  if (path === file.path) return;
  changeDraft((draft) => {
    if (path.split("/").some((name) => /^\.{0,2}$/.test(name))) {
      throw new HpiError("bad-name", "that is not a file's path", { path: typed });
    }
    if (draft.files.some((other) => other !== file && foldCase(other.path) === foldCase(path))) {
      throw new HpiError("bad-name", "the draft already has a file there", { path });
    }
    requireStorable(path);
    return { ...draft, files: draft.files.map((each) => (each === file ? { ...file, path } : each)) };
  });
}

export function removeFromDraft(file: DraftFile): void {
  changeDraft((draft) => ({ ...draft, files: draft.files.filter((each) => each !== file) }));
}
