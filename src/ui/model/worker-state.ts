// The worker is given what it needs of the state, and a new worker is given all of it again.
import { shallow } from "zustand/vanilla/shallow";
import { applyEvent, NO_DRAFT, type DraftEvent } from "../../draft/draft-history.ts";
import type { Choices } from "../../engine/workspace.ts";
import type { Opened } from "../../worker/open-drops.ts";
import type { Call, CallOptions } from "../bridge/client.ts";
import { recordDraft } from "./draft-switching.ts";
import type { Drop, Folder } from "./folder.ts";
import { notify, notifyOfError, untilReload } from "./messages.ts";
import type { PageModel } from "./page-model.ts";
import { shownDraft, type State } from "./state.ts";

export function stageFiles(
  call: Call,
  { id, files }: Pick<Drop, "id" | "files">,
  options?: CallOptions,
): Promise<void> {
  return call("stage", { id, files, isFirst: true }, options);
}

/** `known` are the drops that the worker has open. With `isStale`, a folder that follows the disk is listed again. */
export async function sendDrops(
  call: Call,
  drops: Drop[],
  known: Drop[],
  options?: CallOptions,
  isStale = false,
): Promise<Opened> {
  for (const drop of drops) if (!known.includes(drop)) await stageFiles(call, drop, options);
  const requests = drops.map(({ id, isDisc, wanted, unwanted, access }) => {
    return { id, isDisc, wanted, unwanted, access, isStale: access && isStale };
  });
  return call("openDrops", { drops: requests }, options);
}

/** One whose outer archive has gone is simply closed. */
export async function reopenNested(call: Call, { nested }: Folder): Promise<void> {
  for (const ref of nested) await call("openNested", { ref }).catch(() => undefined);
}

function choicesOf(state: State): Required<Choices> {
  const { settings, whatIfs } = state.folder;
  const { draft, past, future, group } = shownDraft(state) ?? NO_DRAFT;
  return { settings, whatIfs, draftHistory: { draft, past, future, group } };
}

/** Sends each choice as it changes. Gives the listener for what the worker itself does to the draft. */
export function mirrorChoices(model: PageModel): (events: DraftEvent[]) => void {
  let sent = choicesOf(model.state);
  model.subscribe((state) => {
    const now = choicesOf(state);
    const changed = Object.entries(now).filter(([key, value]) => !shallow(value, sent[key as keyof Choices]));
    if (changed.length === 0) return;
    sent = now;
    // The worker takes calls in order, so every later question sees the change.
    model.call("choose", Object.fromEntries(changed)).catch((error: unknown) => notifyOfError(model, error));
    model.refresh();
  });
  return (events) => {
    const { draft, past, future, group } = events.reduce(applyEvent, sent.draftHistory);
    sent = { ...sent, draftHistory: { draft, past, future, group } };
    recordDraft(
      model,
      sent.draftHistory,
      events.some(({ kind }) => kind === "change"),
    );
    model.refresh();
  };
}

export async function restoreWorker(model: PageModel, call: Call): Promise<void> {
  const text = "The background worker stopped, and has been restarted. Your files and your draft are safe.";
  notify(model, { tone: "warning", text, holds: untilReload(model) });
  try {
    const { drops, sides } = model.folder;
    await call("choose", choicesOf(model.state));
    for (const { isOpen, messages } of (await sendDrops(call, drops, [])).drops)
      for (const message of isOpen ? [] : messages) notify(model, { ...message, holds: untilReload(model) });
    await reopenNested(call, model.folder);
    for (const side of sides) {
      await stageFiles(call, side);
      await call("openSide", { id: side.id, keep: sides.map(({ id }) => id) });
    }
  } catch (error) {
    notifyOfError(model, error);
  }
  model.refresh();
}
