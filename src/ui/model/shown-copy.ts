import type { PathDetails } from "../../engine/files/path-details.ts";
import type { CopyView } from "../../engine/views.ts";
import type { CopyRef } from "../../engine/workspace.ts";
import type { Focus } from "./store.ts";

/** Tells apart the copies of one path. */
export function keyOfRef({ source, twin }: CopyRef): string {
  return `${twin}:${source}`;
}

/** The copy that was asked for; else that of the source that it was picked in; else the winner. */
export function shownCopy(
  { copies, unmounted }: PathDetails,
  focus: Focus | undefined,
  source: string | undefined,
): CopyView | undefined {
  const all: CopyView[] = [...copies, ...unmounted];
  const wanted = focus?.kind === "copy" ? keyOfRef(focus.ref) : undefined;
  return (
    all.find(({ ref }) => keyOfRef(ref) === wanted) ??
    all.find(({ ref }) => ref.source === source) ??
    all.at(0)
  );
}
