import type { PageHistory } from "./platform.ts";

const VISIT_KEY = "hpi-explorer-visit";
/** Safari throws where the history changes as fast as a key repeats. */
const REPLACE_AFTER_MS = 250;

/** Where storage is denied or full, a reload starts at the top. */
function ifStorageWorks<T>(act: () => T): T | undefined {
  try {
    return act();
  } catch {
    return undefined;
  }
}

export function browserHistory(): PageHistory {
  let late: (() => void) | undefined;
  function catchUp(): void {
    late?.();
    late = undefined;
  }
  const urlOf = (address: string): string => address || location.pathname + location.search;
  const visit = ifStorageWorks(
    () => JSON.parse(sessionStorage.getItem(VISIT_KEY) ?? "") as { search: string },
  );
  return {
    push(id, address) {
      catchUp();
      history.pushState({ id }, "", urlOf(address));
    },
    replace(id, address) {
      if (!late) setTimeout(catchUp, REPLACE_AFTER_MS);
      late = () => history.replaceState({ id }, "", urlOf(address));
    },
    onMove: (listener) =>
      addEventListener("popstate", ({ state }) => listener((state as { id?: number } | null)?.id)),
    setTitle(title) {
      if (document.title !== title) document.title = title;
    },
    lastVisit: visit && { ...visit, isSameAddress: visit.search === location.search },
    keepVisit: (kept) =>
      ifStorageWorks(() =>
        sessionStorage.setItem(VISIT_KEY, kept ? JSON.stringify({ ...kept, search: location.search }) : ""),
      ),
  };
}
