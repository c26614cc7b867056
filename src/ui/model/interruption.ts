import { INTERRUPTED } from "../../layering/own-folder.ts";
import { gameDrops, mayWrite } from "./drops.ts";
import { dismissTopic, notify, notifyOfError } from "./notices.ts";
import { useStore, type Drop } from "./store.ts";

const TOPIC = "interrupted change";

/** Says so for as long as a change to the folder is half made, and puts that right where it may write. */
export function watchForInterruptions(): void {
  useStore.subscribe(({ drops, isInterrupted }, before) => {
    if (drops === before.drops) return;
    if (isInterrupted) report(gameDrops(drops)[0]);
    else if (before.isInterrupted) dismissTopic(TOPIC);
  });
}

function report({ id, access }: Drop): void {
  const recover = (isAsked: boolean): void =>
    void import("./changing.ts").then(({ recoverFolder }) => recoverFolder(isAsked)).catch(notifyOfError);
  const canWrite = mayWrite(access);
  notify({
    tone: "warning",
    topic: TOPIC,
    text: canWrite ? INTERRUPTED : `${INTERRUPTED} To put that right, run "hpi-explorer sets FOLDER".`,
    actions: canWrite ? [{ label: "Put it right", run: () => recover(true) }] : undefined,
    holds: ({ drops }) => drops.some((drop) => drop.id === id),
  });
  if (canWrite) recover(false);
}
