import { messageOf } from "../../bytes/error.ts";
import { extensionOf, folderOf } from "../../bytes/paths.ts";
import type { DraftCommand } from "../../draft/draft-commands.ts";
import { newDraftId, type DraftFile } from "../../draft/draft.ts";
import type { FormatMismatch } from "../../engine/draft/format-mismatch.ts";
import type { Taking } from "../../engine/compare/compare.ts";
import type { DraftAddition, OnConflict, PickedFiles } from "../../engine/draft/draft-files.ts";
import type { CompileReport } from "../../engine/scripts/scripts.ts";
import type { EditRequest } from "../../engine/table/table-edits.ts";
import type { Scope } from "../../engine/files/scope.ts";
import { countOf, listOf } from "../../wording/format.ts";
import type { DroppedFile } from "../../worker/dropped-file.ts";
import type { OperationName, ParamsOf, ResultOf } from "../../worker/protocol.ts";
import { call, isCancellation, WorkerStopped, type CallOptions } from "../bridge/client.ts";
import { keptColours } from "./kept-palette.ts";
import { runJob } from "./jobs.ts";
import { notify, whileOpen } from "./notices.ts";
import { showChecksumWarnings } from "./saving.ts";
import { getState, setState, type Import, type Notice } from "./store.ts";
import { ACCESS_TOPIC, titleOfShownDraft, useDraftStorage } from "./draft-storage.ts";
/** Whether this tab may change the draft. If not, it says why. */
export function mayChangeDraft(): boolean {
  const { status } = useDraftStorage.getState();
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

/** Calls an operation that writes to the draft. It gives undefined if that was refused or failed, and says why. */
export async function writeToDraft<N extends OperationName>(
  name: N,
  params: ParamsOf<N>,
  options?: CallOptions,
): Promise<{ result: ResultOf<N> } | undefined> {
  if (!mayChangeDraft()) return undefined;
  useDraftStorage.setState(({ pending }) => ({ pending: pending + 1 }));
  try {
    // A new worker starts from the last change that was answered, so the change is made just once.
    const send = (): Promise<ResultOf<N>> => call(name, params, { ...options, keepsItsTurn: true });
    const result = await send().catch((error: unknown) => {
      if (error instanceof WorkerStopped) return send();
      throw error;
    });
    return { result };
  } catch (error) {
    if (!isCancellation(error)) notify({ tone: "error", text: messageOf(error), holds: whileDraftStays() });
    return undefined;
  } finally {
    useDraftStorage.setState(({ pending }) => ({ pending: pending - 1 }));
  }
}

/** For a question whose answer must not go to another draft. */
export function whileDraftIsShown(): Notice["holds"] {
  const [{ shownId }, isOpen] = [useDraftStorage.getState(), whileOpen()];
  return (state) => useDraftStorage.getState().shownId === shownId && isOpen?.(state) !== false;
}

function whileDraftStays(): Notice["holds"] {
  const { draft } = getState();
  return (state) => state.draft === draft;
}

/** One undo step, which changes of the same `group` join. False if it was refused, with a notice. */
export async function changeDraft(commands: DraftCommand[], group?: string): Promise<boolean> {
  return (await writeToDraft("changeDraft", { commands, group })) !== undefined;
}

/** Undefined if it was refused, with a notice. */
export async function compileToDraft(
  path: string,
  text: string,
  group: string,
): Promise<CompileReport | undefined> {
  return (await writeToDraft("compileToDraft", { path, text, group }))?.result;
}

export function undoDraft(kind: "undo" | "redo"): void {
  void writeToDraft("undoDraft", { kind });
}

/** False if nothing was done: it failed, or `onlyIfPlain` and there is something to review first. */
export async function applyTableEdits(request: EditRequest, onlyIfPlain?: boolean): Promise<boolean> {
  const outcome = await runJob("Editing", (options) =>
    writeToDraft("applyEditsToDraft", { request, onlyIfPlain }, options),
  );
  const count = outcome?.result;
  if (count && !onlyIfPlain)
    notify({
      tone: "info",
      topic: "draft",
      text: `Changed ${countOf(count, "value")} in the draft ${titleOfShownDraft()}.`,
      actions: [{ label: "Undo", run: () => undoDraft("undo") }],
      holds: whileDraftStays(),
    });
  return count !== undefined;
}

type Adding = (
  options: CallOptions,
  onConflict?: OnConflict,
) => Promise<{ result: DraftAddition } | undefined>;

/** Adds files and says so. Where they would replace other bytes, it asks first. */
async function add(adding: Adding, onConflict?: OnConflict): Promise<void> {
  const { result } = (await runJob("Copying to the draft", (options) => adding(options, onConflict))) ?? {};
  if (!result) return;
  const { added, replaced, conflicts, leftOut, notes = [], mismatches = [] } = result;
  if (conflicts.length > 0) {
    notify({
      tone: "warning",
      // It stays until it is answered, whatever else is added meanwhile.
      topic: `draft has ${conflicts.join()}`,
      text: `The draft has its own version of ${listOf(conflicts)}. Nothing has been added yet.`,
      details: conflicts.length > 4 ? conflicts : undefined,
      actions: [
        { label: "Replace the draft's", run: () => void add(adding, "replace") },
        { label: "Keep the draft's", run: () => void add(adding, "keep") },
      ],
      holds: whileDraftIsShown(),
    });
    return;
  }
  reportOmissions(result);
  if (mismatches.length > 0) convertMismatches(mismatches);
  const { draft, view } = getState();
  if (added === 0 && (leftOut.length + mismatches.length > 0 || (!draft && !result.notes))) return;
  notify({
    tone: notes.length > 0 ? "warning" : "info",
    topic: "draft",
    details: notes.length > 0 ? notes : undefined,
    text:
      added === 0
        ? "There was nothing new to put in the draft."
        : `Put ${countOf(added, "file")} in the draft ${titleOfShownDraft()}${replaced > 0 ? `, replacing ${countOf(replaced, "file")}` : ""}.`,
    actions:
      view === "draft" ? undefined : [{ label: "Show the draft", run: () => setState({ view: "draft" }) }],
  });
}

function reportOmissions({ leftOut, checksumWarnings }: DraftAddition): void {
  const text = `${countOf(leftOut.length, "file")} did not go into the draft.`;
  if (leftOut.length > 0) notify({ tone: "error", text, details: leftOut, holds: whileOpen() });
  showChecksumWarnings(checksumWarnings, "Copied to the draft");
}

export function addToDraft(scope: Scope): Promise<void> {
  return add((options, onConflict) => writeToDraft("copyToDraft", { scope, onConflict }, options));
}

export function addUnitToDraft(name: string): Promise<void> {
  return add((options, onConflict) => writeToDraft("addUnitToDraft", { name, onConflict }, options));
}

export function takeIntoDraft(taking: Taking): Promise<void> {
  return add((options, onConflict) => writeToDraft("takeIntoDraft", { ...taking, onConflict }, options));
}

export function addFromDisk(
  picked: DroppedFile[],
  place: Pick<PickedFiles, "into" | "replacing" | "isAsked">,
): void {
  if (picked.length > 0)
    void add((options, onConflict) =>
      writeToDraft("addFilesToDraft", { picked, ...place, kept: keptColours(), onConflict }, options),
    );
}

/** With `keepFiles`, the draft's own files stay, on top of the source's. */
export async function makeDraftOf(id: string, keepFiles: boolean): Promise<boolean> {
  const outcome = await runJob("Copying to the draft", (options) =>
    writeToDraft("startDraftFrom", { id, keepFiles }, options),
  );
  if (outcome) reportOmissions(outcome.result);
  return outcome !== undefined;
}

export function startImports(imports: Omit<Import, "id">[]): void {
  if (!mayChangeDraft()) return;
  setState(({ importing = [] }) => ({
    importing: [...importing, ...imports.map((each) => ({ ...each, id: newDraftId() }))],
  }));
}

function convertMismatches(mismatches: FormatMismatch[], renaming?: string): void {
  startImports(
    mismatches.map(({ name, file, ...rest }) => ({
      ...rest,
      renaming,
      from: { pictures: [{ name, file }] },
    })),
  );
}

/** Asks first, where the new name needs other contents. */
export async function renameDraftFile({ id, path: old }: DraftFile, path: string): Promise<void> {
  const mismatch =
    (extensionOf(old) !== extensionOf(path) || folderOf(old) !== folderOf(path)) &&
    (await call("mismatchOfRename", { id, path, kept: keptColours() }).catch(() => undefined));
  if (mismatch) convertMismatches([mismatch], id);
  else await changeDraft([{ kind: "rename", id, path }]);
}

/** For a change that is made where the draft is not in sight. */
export function sayDrafted(deed: string): void {
  notify({
    tone: "info",
    topic: "draft",
    text: `${deed}, in the draft ${titleOfShownDraft()}.`,
    actions: [{ label: "Undo", run: () => undoDraft("undo") }],
    holds: whileDraftStays(),
  });
}
