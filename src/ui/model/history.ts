// Gives each view, file and definition an entry in the browser's history, which a reload returns to.
import { showControls } from "../../wording/escape.ts";
import { accessOf, FIRST_PLACE, titleOf, type Folder, type Place, type ViewName } from "./folder.ts";
import type { PageModel } from "./page-model.ts";

const APP_NAME = "HPI Explorer";
/** Browsers keep fewer entries than this. */
const MAX_PLACES = 200;
const MAX_KEPT_PLACES = 50;

export const VIEW_LABELS: Record<ViewName, string> = {
  files: "Files",
  archives: "Archives",
  definitions: "Definitions",
  search: "Find text",
  check: "Check",
  compare: "Compare",
  draft: "Draft",
};

export function isStartPage({ drops, place }: Folder): boolean {
  return drops.length === 0 && place.view === "files";
}

/** For moves that Back should not retrace, such as every row that an arrow key passed. */
export async function inSameEntry(model: PageModel, move: () => unknown): Promise<void> {
  model.keepsHistoryEntry = true;
  await move();
  model.keepsHistoryEntry = false;
}

/** What is on screen within the view, if it is one thing. */
function nameOf({ view, selection, chosenSource, chosenDefinition }: Place): string | undefined {
  if (view === "files") return selection.length === 1 ? selection[0].path : undefined;
  if (view === "archives") return chosenSource?.replace(/^(game|disc):/, "");
  return view === "definitions" ? chosenDefinition?.name : undefined;
}

/** Differs between two places that are an entry each. */
function subjectOf({ visit, place }: Folder): string {
  const { view, focus, filter, selection, chosenDefinition } = place;
  const source =
    selection.length === 1 ? selection[0].filter.source : selection.length === 0 && filter.source;
  const shown = view === "files" ? [source || null, focus] : view === "definitions" && chosenDefinition?.kind;
  return JSON.stringify([visit, view, nameOf(place), shown]);
}

function addressOf(folder: Folder): string {
  const names = [folder.place.view, ...(nameOf(folder.place)?.split("/") ?? [])];
  const encoded = names.map((name) => encodeURIComponent(name.replace(/\p{Cs}/gu, "?")));
  return isStartPage(folder) ? "" : `#${encoded.join("/")}`;
}

export function followHistory(model: PageModel): void {
  const { history } = model.platform;
  let [entryId, subject, isDue] = [Math.random(), subjectOf(model.folder), false];

  function record(): void {
    const { folder } = model;
    const { place, places } = folder;
    const before = subject;
    [subject, isDue] = [subjectOf(folder), false];
    if (subject !== before && model.keepsHistoryEntry) history.replace(entryId, addressOf(folder));
    else if (subject !== before) history.push((entryId = Math.random()), addressOf(folder));
    places.set(entryId, place);
    if (places.size > MAX_PLACES) places.delete(places.keys().next().value as number);
    const parts = isStartPage(folder) ? [] : [nameOf(place), VIEW_LABELS[place.view], titleOf(folder)];
    history.setTitle(showControls([...parts, APP_NAME].filter(Boolean).join(" – ")));
  }

  // Once for a move, however many changes of the state make it up.
  model.subscribe(({ folder }, before) => {
    if (isDue || folder === before.folder) return;
    isDue = true;
    queueMicrotask(record);
  });
  history.onMove((id = Math.random()) => {
    // An entry of another folder has no place here.
    model.setFolder({ place: model.folder.places.get(id) ?? FIRST_PLACE, dialog: undefined, imports: [] });
    [entryId, subject] = [id, subjectOf(model.folder)];
    history.replace(id, addressOf(model.folder));
  });
  history.replace(entryId, "");
}

/** What this tab had open before it was reloaded. */
interface LastVisit {
  folderId: string;
  isServed: boolean;
  isSameAddress?: boolean;
  place: Place;
  /** For Back and Forward. */
  places?: [id: number, Place][];
}

export function keepVisit({ folder, platform }: PageModel): void {
  const [{ identity, place }, access] = [folder, accessOf(folder)];
  if (!identity) return;
  const places = [...folder.places].slice(-MAX_KEPT_PLACES);
  const visit: LastVisit = { folderId: identity.id, isServed: access?.kind === "served", place, places };
  platform.history.keepVisit(access && visit);
}

/** The id of the remembered folder that was open at this address. */
export function folderBeforeReload({ platform }: PageModel): string | undefined {
  const visit = platform.history.lastVisit as LastVisit | undefined;
  return visit?.isSameAddress && !visit.isServed ? visit.folderId : undefined;
}

/** For the first folder that opens, where it is the one that was open. */
export function placesBeforeReload(model: PageModel, next: Folder): Partial<Folder> {
  const visit = model.platform.history.lastVisit as LastVisit | undefined;
  if (!visit || model.folder.identity || !accessOf(next) || visit.folderId !== next.identity?.id) return {};
  return { place: visit.place, places: new Map(visit.places) };
}
