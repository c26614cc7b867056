// The game folders that have been opened, and what was chosen for each.
import { isInGameFolder } from "../../layering/game-names.ts";
import { isOwnPath } from "../../layering/own-folder.ts";
import { hasArchiveExtension } from "../../layering/source.ts";
import { countOf } from "../../wording/format.ts";
import { WorkerStopped } from "../bridge/client.ts";
import type { KnownFolder } from "../bridge/platform.ts";
import { gameDrops } from "./folder.ts";
import { dismiss, notify } from "./messages.ts";
import type { PageModel } from "./page-model.ts";
import type { State } from "./state.ts";

const TOPIC = "settings";

export function knownFolder({ knownFolders }: State, id?: string): State["knownFolders"][number] | undefined {
  return knownFolders.find((each) => each.id === id);
}

function list(model: PageModel, folders: State["knownFolders"]): void {
  const others = model.state.knownFolders.filter(({ id }) => !folders.some((each) => each.id === id));
  model.set({ knownFolders: [...folders, ...others].sort((a, b) => b.opened - a.opened) });
}

/** Another tab may have changed them. Where storage is denied, they last as long as the page. */
export async function loadKnownFolders(model: PageModel): Promise<void> {
  const stored = await model.platform.storage.loadFolders().catch(() => []);
  list(
    model,
    stored.map((folder) => ({ ...folder, isStored: true })),
  );
}

/** Warns where a choice could not be stored. */
export function reportStoring(model: PageModel, storing: Promise<unknown>): void {
  const text = "The browser could not store your settings. They last only until this page closes.";
  storing.then(
    () => dismiss(model, TOPIC),
    () => notify(model, { tone: "warning", topic: TOPIC, text, outlastsFolder: true }),
  );
}

/** A folder is stored only once there is something to remember of it. */
export function noteFolder(model: PageModel, { isStored, ...folder }: State["knownFolders"][number]): void {
  list(model, [{ ...folder, isStored }]);
  if (isStored) reportStoring(model, model.platform.storage.saveFolder(folder.id, folder));
}

/** Stores the open folder, with these changes. */
export function rememberFolder(model: PageModel, changes: Partial<KnownFolder> = {}): void {
  const known = knownFolder(model.state, changes.id ?? model.folder.identity?.id);
  if (known) noteFolder(model, { ...known, ...changes, isStored: true });
}

export function deleteKnownFolder(model: PageModel, id: string): void {
  const { isStored } = knownFolder(model.state, id) ?? {};
  model.set({ knownFolders: model.state.knownFolders.filter((each) => each.id !== id) });
  if (isStored) reportStoring(model, model.platform.storage.saveFolder(id, undefined));
}

/** Its handle and its choices go. Its drafts stay, with just enough to know it again. */
export function forgetFolder(model: PageModel, { id, name, signature, opened, servedId }: KnownFolder): void {
  const isStored = model.state.drafts.drafts.some(({ folder }) => folder?.id === id);
  deleteKnownFolder(model, id);
  noteFolder(model, { id, name, signature, opened, servedId, isStored });
}

export const USE_SERVE =
  'To reopen it quickly and to install mods in it, run "hpi-explorer serve FOLDER --write".';

/** Those that the game would read. */
export function hiddenGameFiles({ hidden = [] }: Pick<KnownFolder, "hidden"> = {}): string[] {
  return hidden.filter((path) => hasArchiveExtension(path) || isOwnPath(path) || isInGameFolder(path));
}

export function canReopen(known?: KnownFolder): known is KnownFolder & { handle: FileSystemDirectoryHandle } {
  return known?.handle !== undefined && hiddenGameFiles(known).length === 0;
}

/** Keeps the open folder's handle if it was dropped with one, and notes what that hides of the drop. */
export async function rememberDropped(model: PageModel): Promise<void> {
  const { identity, visit } = model.folder;
  const { files, title, handle: asked } = gameDrops(model.folder)[0];
  if (!identity || !asked) return;
  const { id } = identity;
  const handle = await asked;
  const paths = handle && (await model.call("pathsOfHandle", { handle }).catch((error: unknown) => error));
  // That says nothing of the folder.
  if (paths instanceof WorkerStopped) return;
  const shown = new Set(Array.isArray(paths) ? paths : []);
  const say = (reason: string, details?: string[]): void => {
    const text = `${title} is open, but cannot be remembered: ${reason}. ${USE_SERVE}`;
    notify(model, { tone: "info", text, details, holds: ({ folder }) => folder.visit === visit });
  };
  if (shown.size === 0) {
    rememberFolder(model, { id, isRefused: true });
    say("the browser refuses some folders, such as those in Program Files");
    return;
  }
  const hidden = files
    .map(({ path }) => path.slice(path.indexOf("/") + 1))
    .filter((path) => !shown.has(path));
  const [wasWhole, lacking] = [
    hiddenGameFiles(knownFolder(model.state, id)).length === 0,
    hiddenGameFiles({ hidden }),
  ];
  rememberFolder(model, { id, handle, hidden });
  if (wasWhole && lacking.length > 0)
    say(`the browser would hide ${countOf(lacking.length, "file")}`, lacking);
}
