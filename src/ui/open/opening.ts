import { HpiError } from "../../bytes/error.ts";
import type { CopyView } from "../../engine/views.ts";
import type { OpenMode } from "../../engine/workspace.ts";
import type { DroppedFile, Opened } from "../../worker/open-drop.ts";
import { call, type Call, type CallOptions } from "../bridge/client.ts";
import { resetTrials } from "../state/choices.ts";
import { runJob } from "../state/jobs.ts";
import { browseSource } from "../state/navigation.ts";
import { notify, notifyOfError } from "../state/notices.ts";
import { FRESH_BROWSING, getState, setState, workspaceChanged, type Drop } from "../state/store.ts";
import { listDropped, type DroppedItem } from "./dropped-files.ts";

const FILES_IN_A_POST = 1000;

type Offer = Omit<Drop, "title">;

let lastOpening: Promise<unknown> = Promise.resolve();

/** One after another, because each builds on what the last left open. */
function queueOpening(work: (options: CallOptions) => Promise<unknown>): void {
  const before = lastOpening;
  lastOpening = runJob("Opening", (options) => before.then(() => work(options)));
}

async function send(via: Call, { files, mode }: Offer, options?: CallOptions): Promise<Opened> {
  for (let start = 0; start === 0 || start < files.length; start += FILES_IN_A_POST) {
    await via("stage", { files: files.slice(start, start + FILES_IN_A_POST), isFirst: start === 0 }, options);
  }
  return via("openStaged", { mode }, options);
}

async function reopenNested(via: Call): Promise<void> {
  // One whose outer archive has gone is simply closed.
  for (const ref of getState().nested) await via("openNested", { ref }).catch(() => undefined);
}

async function open(offer: Offer, options: CallOptions): Promise<Drop> {
  const { mode, files } = offer;
  if (files.length === 0 && mode !== "disc")
    throw new HpiError("not-found", "There are no files in what you chose.");
  const { title, notices, failures } = await send(call, offer, options);
  const drop = { ...offer, title };
  const { drops, view } = getState();
  const isKept = (old: Drop): boolean => mode === "add" || (mode === "disc") !== (old.mode === "disc");
  // The same folder again keeps the user's place in it.
  if (mode === "replace" && title !== gameDrops(drops).at(0)?.title) {
    setState({ ...FRESH_BROWSING, nested: [], notices: [], view: view === "draft" ? "files" : view });
    resetTrials();
  }
  await reopenNested(call);
  workspaceChanged({ drops: [...drops.filter(isKept), ...(files.length > 0 ? [drop] : [])] });
  for (const text of offer.isExample ? [] : notices) notify({ tone: "warning", text });
  for (const text of failures) notify({ tone: "error", text });
  return drop;
}

export function gameDrops(drops: Drop[]): Drop[] {
  return drops.filter(({ mode }) => mode !== "disc");
}

export function openFiles(files: DroppedFile[], mode: OpenMode): void {
  queueOpening((options) => open({ files, mode }, options));
}

export function openExample(): void {
  queueOpening(async (options) => {
    const response = await fetch("example.zip", { signal: options.signal });
    if (!response.ok)
      throw new HpiError("unreadable", `the server answered ${response.status}`, { path: "example.zip" });
    const file = new File([await response.blob()], "example.zip");
    await open({ files: [{ path: file.name, file }], mode: "replace", isExample: true }, options);
  });
}

/** A folder replaces what is open and files are added to it. Either way, one click does the other. */
export function openDropped(items: DroppedItem[]): void {
  const hasFolder = items.some((item) => !(item instanceof File) && item.isDirectory);
  const reread = (options: CallOptions): Promise<DroppedFile[]> => listDropped(items, options);
  queueOpening(async (options) => {
    const before = gameDrops(getState().drops).filter(({ isExample }) => !isExample);
    const mode = hasFolder || before.length === 0 ? "replace" : "add";
    const drop = await open({ files: await reread(options), mode, reread }, options);
    if (before.length === 0 || (mode === "replace" && drop.title === before[0].title)) return;

    const other: Offer[] =
      mode === "add" ? [{ ...drop, mode: "replace" }] : [...before, { ...drop, mode: "add" }];
    notify({
      tone: "info",
      topic: "drop",
      text:
        mode === "add"
          ? `Added ${drop.title} to ${before[0].title}.`
          : `Opened ${drop.title} in place of ${before[0].title}.`,
      action: {
        label: mode === "add" ? "Replace instead" : "Add instead",
        run: () =>
          queueOpening(async (again) => {
            for (const offer of other) await open(offer, again);
          }),
      },
    });
  });
}

/** Lists everything again as it is on disk now. */
export function reloadFromDisk(): void {
  queueOpening(async (options) => {
    const fresh: Offer[] = [];
    for (const drop of getState().drops)
      fresh.push({ ...drop, files: (await drop.reread?.(options)) ?? drop.files });
    for (const offer of fresh) await open(offer, options);
  });
}

export function openInPlace({ ref, path }: CopyView): void {
  void runJob(`Opening ${path}`, async (options) => {
    const id = await call("openNested", { ref }, options);
    workspaceChanged({ nested: [...getState().nested, ref] });
    browseSource(id);
  });
}

/** Gives a new worker all that the last one had. */
export async function restoreWorkspace(via: Call): Promise<void> {
  notify({
    tone: "warning",
    text: "The background worker stopped, and has been restarted. Your files and your draft are intact.",
  });
  try {
    const { drops, settings, trials, draft } = getState();
    await via("choose", { settings, trials, draft });
    for (const drop of drops) await send(via, drop);
    await reopenNested(via);
  } catch (error) {
    notifyOfError(error);
  }
  workspaceChanged();
}
