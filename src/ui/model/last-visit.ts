import { gameDrops } from "./drops.ts";
import { listPlaces, placeOf, restorePlaces, type Place } from "./history.ts";
import { getState, setState } from "./store.ts";

// The folder and the place in it that this tab had before it was reloaded.
interface LastVisit {
  folderId: string;
  isServed: boolean;
  search: string;
  place: Place;
  /** For Back and Forward. */
  places?: [id: number, Place][];
}

const VISIT_KEY = "hpi-explorer-visit";
const MAX_KEPT_PLACES = 50;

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
    places: listPlaces().slice(-MAX_KEPT_PLACES),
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

export function returnToPlace(folderId: string): void {
  if (lastVisit?.folderId !== folderId) return;
  restorePlaces(lastVisit.places ?? []);
  setState(lastVisit.place);
}
