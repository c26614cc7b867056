// First, so that every other style sheet builds on them.
import "./base.css";
import "./controls/controls.css";
import "./controls/art/preview.css";
import { StrictMode } from "react";
import { createRoot } from "react-dom/client";
import { model } from "./controls/use-model.ts";
import { keepVisit } from "./model/history.ts";
import { diskWatcher, openFirstFolder } from "./model/live-folders.ts";
import { hasUnstoredWork } from "./model/state.ts";
import { App } from "./shell/app.tsx";
import { ignoreSecondPresses } from "./shell/double-clicks.ts";
import { watchForReleases } from "./shell/releases.ts";

const MIN_WAIT_MS = 1500;
/** So that looking at a large folder takes at most a fifth of the time. */
const WAIT_FACTOR = 4;
/** A look that took longer than that allows was most likely held up by something else. */
const MAX_WAIT_MS = 5000;

async function watchDisk(lookForChanges: () => Promise<void>): Promise<void> {
  const start = performance.now();
  if (!document.hidden) await lookForChanges();
  setTimeout(
    () => void watchDisk(lookForChanges),
    Math.min(Math.max(MIN_WAIT_MS, WAIT_FACTOR * (performance.now() - start)), MAX_WAIT_MS),
  );
}

void openFirstFolder(model).finally(watchForReleases);
void watchDisk(diskWatcher(model));
ignoreSecondPresses();
addEventListener("pagehide", () => keepVisit(model));
addEventListener("beforeunload", (event) => hasUnstoredWork(model.state) && event.preventDefault());

createRoot(document.getElementById("root") as HTMLElement).render(
  <StrictMode>
    <App />
  </StrictMode>,
);
