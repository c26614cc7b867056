import { StrictMode } from "react";
import { createRoot } from "react-dom/client";
import { App } from "./app.tsx";
import "./base.css";
import { onWorkerDeath } from "./bridge/client.ts";
import "./controls/controls.css";
import { startDraftStorage, waitForDraftChanges } from "./draft/draft-storage.ts";
import { markDraftFile } from "./draft/follow-renames.ts";
import { watchForInterruptions } from "./manage/interruption.ts";
import { restoreWorkspace } from "./open/opening.ts";
import { watchForReleases } from "./shell/releases.ts";
import { VIEWS } from "./shell/views.ts";
import { startHistory } from "./state/history.ts";
import { notify } from "./state/notices.ts";
import { getState } from "./state/store.ts";
import { startFolders } from "./open/live-folders.ts";
import { keepVisit } from "./state/last-visit.ts";

onWorkerDeath({
  restore: restoreWorkspace,
  giveUp: () =>
    notify({
      tone: "error",
      text: "The background worker keeps stopping. Reload the page; a stored draft is kept.",
    }),
});
void startDraftStorage();
// The offline copy would compete with a folder that opens by itself.
void startFolders().finally(() => setTimeout(watchForReleases, getState().folder ? 1000 : 0));
addEventListener("pagehide", keepVisit);
watchForInterruptions();
startHistory(
  (view) => VIEWS[view].label,
  (left) => markDraftFile(left, waitForDraftChanges()),
);

createRoot(document.getElementById("root") as HTMLElement).render(
  <StrictMode>
    <App />
  </StrictMode>,
);
