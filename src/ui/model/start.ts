import { PALETTE_SIZE } from "../../formats/pal/palette.ts";
import { connect } from "../bridge/client.ts";
import type { KeptPalette, Platform } from "../bridge/platform.ts";
import { keepDraftsStored } from "./draft-storage.ts";
import { leaveLastDraft, warnOfDraftWithNoFolder } from "./draft-switching.ts";
import { followHistory } from "./history.ts";
import { loadKnownFolders } from "./known-folders.ts";
import { watchForInterruptions } from "./managing.ts";
import { dropOutdatedMessages, notify } from "./messages.ts";
import { PageModel } from "./page-model.ts";
import { settingsOfNoFolder } from "./settings.ts";
import { closeOutdatedPanel } from "./table.ts";
import { warnOfUncompiledText } from "./typed-scripts.ts";
import { warnOfWaitingEdits } from "./waiting-edits.ts";
import { mirrorChoices, restoreWorker } from "./worker-state.ts";

/** Gives a model that is loading what is stored. Commands can be given at once, and wait for that. */
export function startModel(platform: Platform): PageModel {
  const model: PageModel = new PageModel(
    platform,
    connect(platform.startWorker, {
      onDraftEvents: (events) => takeDraftEvents(events),
      restore: (call) => restoreWorker(model, call),
      giveUp() {
        const text = "The background worker keeps stopping. Reload the page. A stored draft is kept.";
        notify(model, { tone: "error", text, outlastsFolder: true });
      },
    }),
  );
  const takeDraftEvents = mirrorChoices(model);
  dropOutdatedMessages(model);
  followHistory(model);
  leaveLastDraft(model);
  closeOutdatedPanel(model);
  warnOfDraftWithNoFolder(model);
  warnOfUncompiledText(model);
  warnOfWaitingEdits(model);
  watchForInterruptions(model);
  void model.inTurn(() => loadChoices(model), true);
  keepDraftsStored(model);
  return model;
}

async function loadChoices(model: PageModel): Promise<void> {
  const { storage } = model.platform;
  const [settings, palette, tables = {}] = await Promise.all([
    settingsOfNoFolder(model),
    storage.load("palette").catch(() => undefined),
    storage.load("table").catch(() => undefined),
    loadKnownFolders(model),
  ]);
  model.setFolder({ settings });
  const isWhole = (palette as Partial<KeptPalette> | undefined)?.colours?.length === PALETTE_SIZE;
  model.prefer({ tables, palette: isWhole ? palette : undefined });
}
