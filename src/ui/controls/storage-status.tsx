import type { ReactElement } from "react";
import { draftOf, isChangingDraft } from "../model/state.ts";
import { useModel } from "./use-model.ts";

const WORDS = {
  loading: ["", "Loading…"],
  "other-tab": ["warning", "Open in another tab"],
  saving: ["", "Storing…"],
  saved: ["good", "Draft stored in this browser"],
  failed: ["error", "Draft not stored"],
  unreadable: ["error", "Stored draft not readable"],
};

export function StorageStatus(): ReactElement {
  const status = useModel((state) => (isChangingDraft(state) ? "saving" : state.draftStorage));
  const hasDraft = useModel(draftOf) !== undefined;
  const [tone, words] = hasDraft || status !== "saved" ? WORDS[status] : ["", "Changes go into a draft mod"];
  return <span className={`tag ${tone}`}>{words}</span>;
}
