import { registerSW } from "virtual:pwa-register";
import { model } from "../controls/use-model.ts";
import { notify } from "../model/messages.ts";

const ASK_EVERY_MS = 60 * 60 * 1000;

/**
 * Keeps the app for offline use. A new release waits until every tab of this one has closed, so that no open
 * page loses its files or the scripts that it has yet to load. The user may also switch at once.
 */
export function watchForReleases(): void {
  let isWanted = false;
  const switchNow = registerSW({
    onRegisteredSW: (_, registration) =>
      setInterval(() => void registration?.update().catch(() => undefined), ASK_EVERY_MS),
    onNeedRefresh: () =>
      notify(model, {
        tone: "info",
        topic: "release",
        outlastsFolder: true,
        text: "A new release is ready, and starts the next time you open HPI Explorer. If you switch now, your draft is kept, but you must drop your folder again.",
        actions: [
          {
            label: "Switch now",
            run() {
              isWanted = true;
              void switchNow();
            },
          },
        ],
      }),
    onNeedReload() {
      if (isWanted) {
        location.reload();
        return;
      }
      notify(model, {
        tone: "warning",
        topic: "release",
        outlastsFolder: true,
        text: "Another tab has switched to a new release. Reload this one when you are ready.",
      });
    },
  });
}
