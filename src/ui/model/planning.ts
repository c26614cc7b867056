import type { Installable } from "../../engine/manage/installables.ts";
import type { FolderChange } from "../../engine/manage/managing.ts";
import { setState } from "./store.ts";

/** Shows its plan. Nothing is changed until the user accepts that. */
export function planChange(planned: FolderChange): void {
  setState({ planned });
}

export function planInstall(what: Installable): void {
  planChange({ kind: "install", what });
}
