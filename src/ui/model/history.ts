// Gives each view, file and definition an entry in the browser's history, and the page a title.
import { showControls } from "../../wording/escape.ts";
import { titleOf } from "./drops.ts";
import {
  INITIAL_BROWSING,
  getState,
  setState,
  useStore,
  type Browsing,
  type State,
  type ViewName,
} from "./store.ts";

const APP_NAME = "HPI Explorer";
/** Browsers keep fewer entries than this. */
const MAX_PLACES = 200;
/** Safari throws where the history changes as fast as a key repeats. */
const REPLACE_AFTER_MS = 250;

export type Place = Browsing & Pick<State, "view">;

/** By the id in an entry's state. Dropped files end with the page, so their entries have none after a reload. */
const places = new Map<number, { place: Place; catchUp?: () => void }>();
let current = { id: 0, subject: "" };
let isReplacingEntry = false;
let timer: ReturnType<typeof setTimeout> | undefined;

/** The next move stays in the current entry, so that Back does not retrace every row that a key passed. */
export function replaceHistoryEntry(): void {
  isReplacingEntry = true;
  setTimeout(() => (isReplacingEntry = false));
}

/** They belong to a folder that is being closed. */
export function forgetPlaces(): void {
  places.clear();
  current = { id: newId(), subject: "" };
}

export function listPlaces(): [id: number, Place][] {
  return Array.from(places, ([id, { place }]) => [id, place]);
}

/** For a folder that is open again after a reload. */
export function restorePlaces(earlier: [id: number, Place][]): void {
  for (const [id, place] of earlier) places.set(id, { place });
}

function newId(): number {
  return Math.random();
}

export function placeOf(state: State): Place {
  return Object.fromEntries(
    [...Object.keys(INITIAL_BROWSING), "view"].map((key) => [key, state[key as keyof State]]),
  ) as unknown as Place;
}

/** What is on screen within the view, if it is one thing. */
function nameOf({ view, selection, chosenSource, chosenDefinition }: State): string | undefined {
  if (view === "files") return selection.length === 1 ? selection[0].path : undefined;
  if (view === "archives") return chosenSource?.replace(/^(game|disc):/, "");
  return view === "definitions" ? chosenDefinition?.name : undefined;
}

/** Differs between two states that are an entry each. */
function subjectOf(state: State): string {
  const { drops, view, focus, filter, selection, chosenDefinition } = state;
  if (drops.length === 0 && view === "files") return "";
  const shown = view === "files" && [
    selection.length === 1 && selection[0].filter.source,
    selection.length === 0 && filter.source,
    focus,
  ];
  return JSON.stringify([view, nameOf(state), shown, view === "definitions" && chosenDefinition?.kind]);
}

function addressOf(state: State): string {
  if (subjectOf(state) === "") return location.pathname + location.search;
  const names = [state.view, ...(nameOf(state)?.split("/") ?? [])];
  return `#${names.map((name) => encodeURIComponent(name.replace(/\p{Cs}/gu, "?"))).join("/")}`;
}

/** `mark` is called on leaving a place, and what it gives on coming back there. */
export function startHistory(labelOf: (view: ViewName) => string, mark: (left: State) => () => void): void {
  function showTitle(state: State): void {
    const parts = subjectOf(state) === "" ? [] : [nameOf(state), labelOf(state.view), titleOf(state.drops)];
    const title = showControls([...parts, APP_NAME].filter(Boolean).join(" – "));
    if (document.title !== title) document.title = title;
  }

  function rewriteEntry(address: string): void {
    clearTimeout(timer);
    timer = undefined;
    history.replaceState({ id: current.id }, "", address);
  }

  let recorded = getState();
  function leave(): void {
    const entry = places.get(current.id);
    if (entry) entry.catchUp = mark(recorded);
  }

  // A folder that opens again by itself after a reload stays in the entry that it had.
  let isResuming = history.state !== null;
  for (const type of ["pointerdown", "keydown", "drop", "popstate"])
    addEventListener(type, () => (isResuming = false), { capture: true, once: true });

  let pendingAddress = "";
  function record(): void {
    const state = getState();
    const subject = subjectOf(state);
    if (subject !== current.subject) {
      if (isReplacingEntry || isResuming) {
        pendingAddress = addressOf(state);
        timer ??= setTimeout(() => rewriteEntry(pendingAddress), REPLACE_AFTER_MS);
      } else {
        if (timer !== undefined) rewriteEntry(pendingAddress);
        leave();
        current.id = newId();
        history.pushState({ id: current.id }, "", addressOf(state));
      }
      current.subject = subject;
    }
    places.set(current.id, { place: placeOf(state) });
    recorded = state;
    if (places.size > MAX_PLACES) places.delete(places.keys().next().value as number);
    showTitle(state);
  }

  let isDue = false;
  // Once for a move, however many changes of the store make it up.
  useStore.subscribe(() => {
    if (isDue) return;
    isDue = true;
    queueMicrotask(() => {
      isDue = false;
      record();
    });
  });

  addEventListener("popstate", ({ state }) => {
    leave();
    const { id = newId() } = (state ?? {}) as { id?: number };
    const { place, catchUp } = places.get(id) ?? {};
    setState({
      ...(place ?? { ...INITIAL_BROWSING, view: "files" }),
      exporting: undefined,
      planned: undefined,
      importing: undefined,
      cloning: undefined,
    });
    if (place?.view === "files") catchUp?.();
    current = { id, subject: subjectOf(getState()) };
    rewriteEntry(addressOf(getState()));
  });

  forgetPlaces();
  rewriteEntry(addressOf(getState()));
}
