import { StrictMode } from "react";
import { createRoot } from "react-dom/client";
import { App } from "./shell/app.tsx";
import "./base.css";
import { onWorkerDeath } from "./bridge/client.ts";
import "./controls/controls.css";
import { startDraftStorage, waitForDraftChanges } from "./model/draft-storage.ts";
import { markDraftFile } from "./model/follow-renames.ts";
import { watchForInterruptions } from "./model/interruption.ts";
import { restoreWorkspace } from "./model/opening.ts";
import { watchForReleases } from "./shell/releases.ts";
import { VIEWS } from "./shell/views.ts";
import { startHistory } from "./model/history.ts";
import { notify } from "./model/notices.ts";
import { getState } from "./model/store.ts";
import { startFolders } from "./model/live-folders.ts";
import { keepVisit } from "./model/last-visit.ts";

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
