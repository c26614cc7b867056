import { gameDrops } from "./drops.ts";
import { placeOf, type Place } from "./history.ts";
import { getState } from "./store.ts";

// The folder and the place in it that this tab had before it was reloaded.
interface LastVisit {
  folderId: string;
  isServed: boolean;
  search: string;
  place: Place;
}

const VISIT_KEY = "hpi-explorer-visit";

/** Where storage is denied or full, a reload starts at the top. */
const lastVisit = ((): LastVisit | undefined => {
  try {
    return JSON.parse(sessionStorage.getItem(VISIT_KEY) ?? "") as LastVisit;
  } catch {
    return undefined;
  }
})();

export function keepVisit(): void {
  const state = getState();
  const { access, folder } = gameDrops(state.drops).at(0) ?? {};
  if (!folder) return;
  const visit = access && {
    folderId: folder.id,
    isServed: access.kind === "served",
    search: location.search,
    place: placeOf(state),
  };
  try {
    sessionStorage.setItem(VISIT_KEY, visit ? JSON.stringify(visit) : "");
  } catch {
    // As for reading it.
  }
}

/** The id of the remembered folder that was open at this address. */
export function folderBeforeReload(): string | undefined {
  return lastVisit?.search === location.search && !lastVisit.isServed ? lastVisit.folderId : undefined;
}

export function placeBeforeReload(folderId: string): Place | undefined {
  return lastVisit?.folderId === folderId ? lastVisit.place : undefined;
}
