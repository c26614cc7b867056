import { create } from "zustand";
import type { Grouping } from "../../engine/operations/check.ts";
import { hasOtherDrops, useStore } from "../state/store.ts";

/** Outlasts the view, so that following a link and coming back loses nothing. */
interface CheckState {
  grouping: Grouping;
  filter: string;
  verify: boolean;
  isReviewing: boolean;
  chosenId?: string;
  /** By title: the groups that the user opened or closed. */
  opened: Map<string, boolean>;
}

const FRESH = {
  filter: "",
  verify: false,
  isReviewing: false,
  chosenId: undefined,
  opened: new Map<string, boolean>(),
};

export const useCheck = create<CheckState>(() => ({ ...FRESH, grouping: "archive" }));

useStore.subscribe((state, before) => {
  if (hasOtherDrops(state, before)) useCheck.setState(FRESH);
  else if (state.drops !== before.drops) useCheck.setState({ verify: false });
});
