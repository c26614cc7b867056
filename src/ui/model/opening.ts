import { HpiError } from "../../bytes/error.ts";
import type { CopyView } from "../../engine/views.ts";
import type { DroppedFile } from "../../worker/dropped-file.ts";
import type { DropReport, Opened } from "../../worker/open-drops.ts";
import { call, type Call, type CallOptions } from "../bridge/client.ts";
import { planInstall } from "./planning.ts";
import { choose } from "./choices.ts";
import { gameDrops } from "./drops.ts";
import { forgetPlaces } from "./history.ts";
import { runJob } from "./jobs.ts";
import { returnToPlace } from "./last-visit.ts";
import { browseSource } from "./navigation.ts";
import { notify, notifyOfError, whileOpen } from "./notices.ts";
import {
  INITIAL_BROWSING,
  getState,
  setState,
  workspaceChanged,
  type Drop,
  type Notice,
  type State,
} from "./store.ts";
import { listDropped, type DroppedItem } from "../bridge/dropped-files.ts";
import { type HandleRequest, rememberDropped } from "../bridge/folder-handles.ts";
import { identify, noteSignature, whatIfsAmong, enterFolder, offerLookalikes } from "./folder-identity.ts";

const FILES_IN_A_POST = 1000;
const MAX_ALTERNATIVES_OFFERED = 6;

/** "replace" keeps the disc, and "disc" replaces only the disc. */
export type OpenMode = "replace" | "add" | "disc";

let lastId = 0;
let lastOpening: Promise<unknown> = Promise.resolve();

/** One after another, because each builds on what the last left open. */
export function inTurn<T>(work: () => Promise<T>): Promise<T> {
  const turn = lastOpening.then(work);
  lastOpening = turn.catch(() => undefined);
  return turn;
}

export function queueOpening(work: (options: CallOptions) => Promise<unknown>): void {
  // Caught here, or the next thing that opens would take this one's error off the screen.
  void runJob("Opening", (options) => inTurn(() => work(options)).catch(notifyOfError));
}

export function newDrop(drop: Pick<Drop, "files"> & Partial<Drop>): Drop {
  return { title: "", alternatives: [], ...drop, id: ++lastId };
}

async function stageFiles(
  via: Call,
  { id, files }: Pick<Drop, "id" | "files">,
  options?: CallOptions,
): Promise<void> {
  for (let start = 0; start < files.length; start += FILES_IN_A_POST)
    await via(
      "stage",
      { id, files: files.slice(start, start + FILES_IN_A_POST), isFirst: start === 0 },
      options,
    );
}

/** `known` are the drops that the worker has open. */
async function send(
  via: Call,
  drops: Drop[],
  known: Drop[],
  options?: CallOptions,
  isStale = false,
): Promise<Opened> {
  for (const drop of drops) if (!known.includes(drop)) await stageFiles(via, drop, options);
  const requests = drops.map(({ id, isDisc, preferred, access }) => ({
    id,
    isDisc,
    preferred,
    access,
    isStale: access && isStale,
  }));
  return via("openDrops", { drops: requests }, options);
}

async function reopenNested(via: Call): Promise<void> {
  // One whose outer archive has gone is simply closed.
  for (const ref of getState().nested) await via("openNested", { ref }).catch(() => undefined);
}

/**
 * Makes these all that is open. Whatever fails or is cancelled, it is either all of them or as it was.
 * With `isStale`, a folder that follows the disk is listed again.
 */
export async function open(wanted: Drop[], options: CallOptions, isStale = false): Promise<void> {
  if (wanted.some(({ files, access }) => files.length === 0 && !access))
    throw new HpiError("not-found", "There are no files in what you chose.");
  const { drops: before } = getState();
  const {
    hasChanged,
    drops: reports,
    sourceIds,
    openFolders,
  } = await send(call, wanted, before, options, isStale);
  if (hasChanged) {
    const drops = wanted.flatMap((drop, index) => {
      const { title, alternatives, isOpen } = reports[index];
      return isOpen ? (before.includes(drop) ? drop : { ...drop, title, alternatives }) : [];
    });
    const [old, first] = [gameDrops(before).at(0), gameDrops(drops).at(0)];
    const report = reports.find(({ id }) => id === first?.id);
    // An archive that is dropped again, on top of itself, goes on where it was.
    if (first && old && wanted.includes(old) && !drops.includes(old)) first.folder ??= old.folder;
    if (first && report) await identifyFolder(first, old, report, sourceIds);
    await reopenNested(call);
    if (getState().openFolders.length === 0 && first !== old) setState({ openFolders });
    workspaceChanged({ drops, isInterrupted: report?.isInterrupted });
  }
  for (const [index, drop] of wanted.entries()) {
    const report = before.includes(drop) ? { ...reports[index], alternatives: [] } : reports[index];
    if (!drop.isExample) announce(report);
  }
}

/** Works out which folder the first drop is, and moves to it if that is another. */
async function identifyFolder(
  first: Drop,
  old: Drop | undefined,
  { signature }: DropReport,
  sourceIds: string[],
): Promise<void> {
  const identity = first.folder ? { folder: first.folder, lookalikes: [] } : await identify(first, signature);
  const { folder } = identity;
  first.folder = folder;
  noteSignature(folder.id, signature);
  if (folder.id === old?.folder?.id && first.access === old.access) {
    choose({ whatIfs: whatIfsAmong(getState().whatIfs, sourceIds) });
    return;
  }
  const { planned, view } = getState();
  // A folder of the same name keeps the user's place in it.
  if (first.title !== old?.title) {
    forgetPlaces();
    setState({ ...INITIAL_BROWSING, nested: [], view: view === "draft" ? "files" : view });
  }
  await enterFolder(first, sourceIds, identity.lookalikes.length > 0);
  if (folder.id === old?.folder?.id) setState({ planned });
  offerLookalikes(identity, sourceIds);
  if (first.access && !old) returnToPlace(folder.id);
}

function whileDropIsOpen(id: number): Notice["holds"] {
  return ({ drops }) => drops.some((drop) => drop.id === id);
}

function announce({ id, title, messages, alternatives, isOpen }: DropReport): void {
  for (const { refused, ...message } of messages)
    notify({ ...message, holds: isOpen && !refused ? whileDropIsOpen(id) : whileOpen(refused) });
  if (alternatives.length === 0) return;
  notify({
    tone: "warning",
    text: `${title} has archives that look like alternatives, and only one of each kind is mounted.`,
    details: alternatives.map(({ path, rival }) => `${rival} is mounted, and ${path} is not`),
    actions: [...new Set(alternatives.map(({ folder }) => folder))]
      .slice(0, MAX_ALTERNATIVES_OFFERED)
      .map((folder) => ({
        label: `Use ${folder.slice(0, -1) || "the top folder"} instead`,
        run: () => preferFolder(id, folder),
      })),
    holds: whileDropIsOpen(id),
  });
}

/** Mounts the archives in this folder of a mod, in place of their alternatives. */
export function preferFolder(id: number, folder: string): void {
  queueOpening(async (options) => {
    const { drops } = getState();
    const index = drops.findIndex((drop) => drop.id === id);
    if (index < 0) return;
    const wanted = newDrop({ ...drops[index], preferred: [folder, ...(drops[index].preferred ?? [])] });
    await open(drops.with(index, wanted), options);
    const games = gameDrops(getState().drops);
    const place = games.findIndex((drop) => drop.id === wanted.id);
    if (place > 0) offerOther(games[place], "add", games.slice(0, place));
  });
}

/** What is open now, with a new drop. */
export function withDrop(drop: Drop, mode: OpenMode): Drop[] {
  const kept = getState().drops.filter(
    ({ isDisc = false }) => mode === "add" || isDisc !== (mode === "disc"),
  );
  return mode === "replace" ? [drop, ...kept] : [...kept, drop];
}

export function openFiles(files: DroppedFile[], mode: OpenMode): void {
  queueOpening((options) => open(withDrop(newDrop({ files, isDisc: mode === "disc" }), mode), options));
}

export function ejectDisc(): void {
  queueOpening((options) => open(gameDrops(getState().drops), options));
}

export function openExample(): void {
  queueOpening(async (options) => {
    const response = await fetch("example.zip", { signal: options.signal });
    if (!response.ok)
      throw new HpiError("unreadable", `the server answered ${response.status}`, { path: "example.zip" });
    const file = new File([await response.blob()], "example.zip");
    await open(
      withDrop(newDrop({ files: [{ path: file.name, file }], isExample: true }), "replace"),
      options,
    );
  });
}

/** A folder replaces what is open and files are added to it. Either way, one click does the other. */
export function openDropped(items: DroppedItem[], asking?: HandleRequest): void {
  const hasFolder = items.some((item) => !(item instanceof File) && item.isDirectory);
  const reread = (options: CallOptions): Promise<DroppedFile[]> => listDropped(items, options, true);
  queueOpening(async (options) => {
    const before = gameDrops(getState().drops);
    const mode = hasFolder || before.length === 0 ? "replace" : "add";
    const wanted = newDrop({ files: await reread(options), reread, handle: await asking?.soon });
    await open(withDrop(wanted, mode), options);
    const drop = getState().drops.find(({ id }) => id === wanted.id);
    if (drop && asking) void rememberDropped(drop, asking);
    if (drop && before.length > 0 && (mode === "add" || drop.title !== before[0].title))
      offerOther(drop, mode, before);
  });
}

function offerOther(drop: Drop, mode: OpenMode, before: Drop[]): void {
  // From what is open at the click, so that nothing that was added since is lost.
  function other(): Drop[] {
    const { drops } = getState();
    return mode === "add" ? drops.filter((each) => !before.includes(each)) : [...before, ...drops];
  }
  notify({
    tone: "info",
    topic: "drop",
    text:
      mode === "add"
        ? `Added ${drop.title} to ${before[0].title}.`
        : `Opened ${drop.title} in place of ${before[0].title}.`,
    actions: [
      {
        label: mode === "add" ? "Replace instead" : "Add instead",
        run: () => queueOpening((options) => open(other(), options)),
      },
      ...(before[0].access && mode === "add"
        ? [{ label: "Install…", run: () => planInstall({ from: "added" }) }]
        : []),
    ],
    holds: whileDropIsOpen(drop.id),
  });
}

/** Lists everything again as it is on disk now. */
export function reloadFromDisk(): void {
  queueOpening(async (options) => {
    const fresh: Drop[] = [];
    for (const drop of getState().drops)
      fresh.push(drop.reread ? newDrop({ ...drop, files: await drop.reread(options) }) : drop);
    await open(fresh, options, true);
  });
}

/** Opens files to be compared, in place of the other such sides but those to `keep`. */
export function openSide(
  list: (options: CallOptions) => Promise<DroppedFile[]>,
  keep: () => number[],
  onOpen: (side: State["sides"][number]) => void,
): void {
  queueOpening(async (options) => {
    const { id, files } = newDrop({ files: await list(options) });
    await stageFiles(call, { id, files }, options);
    const kept = keep();
    const { messages, ...opened } = await call("openSide", { id, keep: kept }, options);
    const side = { id, files, ...opened };
    setState(({ sides }) => ({ sides: [...sides.filter((each) => kept.includes(each.id)), side] }));
    for (const { tone, text, details } of messages)
      notify({ tone, text, details, holds: ({ sides }) => sides.includes(side) });
    onOpen(side);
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
    holds: whileOpen(),
  });
  try {
    const { drops, settings, whatIfs, draftHistory } = getState();
    await via("choose", { settings, whatIfs, draftHistory });
    const { drops: reports } = await send(via, drops, []);
    for (const report of reports) if (!report.isOpen) announce(report);
    await reopenNested(via);
    const { sides } = getState();
    for (const side of sides) {
      await stageFiles(via, side);
      await via("openSide", { id: side.id, keep: sides.map(({ id }) => id) });
    }
  } catch (error) {
    notifyOfError(error);
  }
  workspaceChanged();
}
