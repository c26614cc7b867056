// Keeps the drafts in storage, which one tab at a time may write.
import { messageOf } from "../../bytes/error.ts";
import { standingDrafts, type DraftList } from "../../draft/draft-list.ts";
import { countOf } from "../../wording/format.ts";
import type { DraftLock } from "../bridge/platform.ts";
import { dismiss, notify, type NewMessage } from "./messages.ts";
import type { PageModel } from "./page-model.ts";

const TOPIC = "draft storage";

export function keepDraftsStored(model: PageModel): void {
  const { storage } = model.platform;
  let [stored, writing, isPersistent] = [model.state.drafts, Promise.resolve(), false];
  /** Why nothing may be written. A stored draft that could not be read must not be written over. */
  let refusal: string | undefined;

  function say(text: string, more?: Partial<NewMessage>): void {
    notify(model, { tone: "error", topic: TOPIC, text, outlastsFolder: true, ...more });
  }

  function save(list: DraftList): void {
    stored = list;
    model.set({ draftStorage: "saving" });
    writing = writing.then(async () => {
      if (stored !== list) return;
      try {
        if (refusal) throw new Error(refusal);
        await storage.saveDrafts(list);
        dismiss(model, TOPIC);
        if (stored === list) model.set({ draftStorage: "saved" });
      } catch (error) {
        model.set({ draftStorage: "failed" });
        const cause =
          (error as Error).name === "QuotaExceededError" ? "its storage is full" : messageOf(error);
        say(`The browser could not store the draft (${cause}). Export it before you close this page.`, {
          holds: ({ drafts }) => standingDrafts(drafts).length > 0,
        });
      }
    });
  }

  function giveUpLost(): void {
    refusal = undefined;
    save(stored);
  }

  async function load(lock: DraftLock): Promise<void> {
    let fault: string | undefined;
    let more: Partial<NewMessage> = {};
    // Without the lock, another tab could be written over.
    refusal = lock === "denied" ? "it allows no storage on this page" : undefined;
    try {
      const { list, lost, isDamaged } = await storage.loadDrafts();
      model.set({ drafts: (stored = list) });
      if (isDamaged) fault = "A stored draft cannot be read: its list of files is damaged.";
      else if (lost.length > 0) fault = `${countOf(lost.length, "file")} of a stored draft cannot be read.`;
      if (fault) refusal ??= "a stored draft cannot be read, and would be lost";
      const actions = lock === "held" ? [{ label: "Give up what cannot be read", run: giveUpLost }] : [];
      more = { details: lost, actions };
    } catch (error) {
      refusal = messageOf(error);
      fault =
        (error as Error).name === "VersionError"
          ? "A later release of HPI Explorer stored the draft, and this one cannot read it."
          : `The browser's storage cannot be read (${refusal}), so no stored draft is shown.`;
    }
    if (fault) say(`${fault} What is stored stays as it is. New changes are not stored.`, more);
    else dismiss(model, TOPIC);
    model.set({ draftStorage: lock === "other-tab" ? lock : fault ? "unreadable" : "saved" });
  }

  model.subscribe(({ drafts }) => {
    // Some browsers ask the user, so not before it matters.
    if (!isPersistent && (isPersistent = drafts.drafts.length > 0)) storage.persist();
    if (drafts !== stored) save(drafts);
  });
  const reload = (lock: DraftLock): void => void model.inTurn(() => load(lock), true);
  void model.inTurn(async () => load(await storage.lockDrafts(reload)), true);
}
