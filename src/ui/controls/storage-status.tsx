import type { ReactElement } from "react";
import { useStore } from "../model/store.ts";
import { isChangingDraft, useDraftStorage } from "../model/draft-storage.ts";

const WORDS = {
  loading: ["", "Loading…"],
  "other-tab": ["warning", "Open in another tab"],
  saving: ["", "Storing…"],
  saved: ["good", "Draft stored in this browser"],
  failed: ["error", "Draft not stored"],
  unreadable: ["error", "Stored draft not readable"],
};

export function StorageStatus(): ReactElement {
  const status = useDraftStorage((state) => (isChangingDraft(state) ? "saving" : state.status));
  const hasDraft = useStore((state) => state.draft !== undefined);
  const [tone, words] = hasDraft || status !== "saved" ? WORDS[status] : ["", "Changes go into a draft mod"];
  return <span className={`tag ${tone}`}>{words}</span>;
}
