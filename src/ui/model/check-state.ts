import { create } from "zustand";
import type { Grouping } from "../../engine/check/check.ts";
import { hasOtherDrops, useStore } from "./store.ts";

/** Outlasts the view, so that following a link and coming back loses nothing. */
interface CheckState {
  grouping: Grouping;
  filter: string;
  verify: boolean;
  isReviewing: boolean;
  /** The names of the fixes that change gameplay, and are in the review. */
  chosenFixes: string[];
  chosenId?: string;
  /** By title: the groups that the user opened or closed. */
  opened: Map<string, boolean>;
}

const FRESH = {
  filter: "",
  verify: false,
  isReviewing: false,
  chosenFixes: [],
  chosenId: undefined,
  opened: new Map<string, boolean>(),
};

export const useCheck = create<CheckState>(() => ({ ...FRESH, grouping: "archive" }));

useStore.subscribe((state, before) => {
  if (hasOtherDrops(state, before)) useCheck.setState(FRESH);
  else if (state.drops !== before.drops) useCheck.setState({ verify: false });
});

/** Each review starts with no choice but the one that opens it. */
export function reviewFix(...chosenFixes: string[]): void {
  useCheck.setState({ isReviewing: true, chosenFixes });
}
