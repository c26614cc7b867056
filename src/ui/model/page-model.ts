import { createStore } from "zustand/vanilla";
import { cancelled } from "../../jobs/job.ts";
import type { Call } from "../bridge/client.ts";
import type { Platform } from "../bridge/platform.ts";
import type { Folder, Place } from "./folder.ts";
import { firstState, type State } from "./state.ts";

type Part = "place" | "check" | "compare" | "table";

/** Owns the page's state and its queue of commands. The other files of this folder are functions on it. */
export class PageModel {
  readonly store = createStore<State>(firstState);
  /** While it is set, a move stays in the current entry of the browser's history. */
  keepsHistoryEntry = false;
  private lastTurn: Promise<unknown> = Promise.resolve();

  constructor(
    readonly platform: Platform,
    readonly call: Call,
  ) {}

  get state(): State {
    return this.store.getState();
  }

  get folder(): Folder {
    return this.state.folder;
  }

  get place(): Place {
    return this.folder.place;
  }

  set(changes: Partial<State>): void {
    this.store.setState(changes);
  }

  setFolder(changes: Partial<Folder>): void {
    this.set({ folder: { ...this.folder, ...changes } });
  }

  change<P extends Part>(part: P, changes: Partial<Folder[P]>): void {
    this.setFolder({ [part]: { ...this.folder[part], ...changes } });
  }

  go(changes: Partial<Place>): void {
    this.change("place", changes);
  }

  prefer(changes: Partial<State["preferences"]>): void {
    this.set({ preferences: { ...this.state.preferences, ...changes } });
  }

  /** Has every question asked again. */
  refresh(): void {
    this.set({ revision: this.state.revision + 1 });
  }

  /** The listener gets the state as it is now, even where an earlier listener has changed it again. */
  subscribe(listener: (state: State, before: State) => void): void {
    let last = this.state;
    this.store.subscribe(() => {
      const before = last;
      if ((last = this.state) !== before) listener(last, before);
    });
  }

  /**
   * Runs work when all earlier work has ended, so that each command builds on what the last one left.
   * It is cancelled if another folder is open by then, unless it is for any folder.
   */
  inTurn<R>(work: () => R | Promise<R>, isForAnyFolder = false): Promise<R> {
    const { visit } = this.folder;
    const turn = this.lastTurn.then(() => {
      if (!isForAnyFolder && this.folder.visit !== visit) throw cancelled();
      return work();
    });
    this.lastTurn = turn.catch(() => undefined);
    return turn;
  }
}
