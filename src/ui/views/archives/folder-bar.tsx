import { HardDriveDownload, History, ListChecks } from "lucide-react";
import type { ReactElement } from "react";
import { listOf } from "../../../wording/format.ts";
import { useQuery } from "../../controls/use-query.ts";
import { gameDrops, titleOf } from "../../model/drops.ts";
import { setState, useStore, type Drop } from "../../model/store.ts";
import { FOLDER_PANES } from "./folder-pane.tsx";
import { planInstall } from "../../model/planning.ts";

const ICONS = { sets: ListChecks, history: History };

/** Under the archives: which set is on, and the way to the sets, the history and installing. */
export function FolderBar(): ReactElement | null {
  const [first, ...added] = gameDrops(useStore((state) => state.drops)) as [Drop?, ...Drop[]];
  const shown = useStore((state) => state.archivesPane);
  const { data: folder } = useQuery("folderView", first && {});
  if (!first) return null;
  const current = folder?.sets.flatMap(({ name, isCurrent }) => (isCurrent ? name : [])) ?? [];
  return (
    <div className="toolbar folder-bar">
      {(["sets", "history"] as const).map((name) => {
        const Icon = ICONS[name];
        return (
          <button
            key={name}
            className="button"
            aria-pressed={shown === name}
            onClick={() => setState({ archivesPane: shown === name ? undefined : name })}
          >
            <Icon /> {FOLDER_PANES[name].label}
          </button>
        );
      })}
      <span className="muted clip grow">
        {current.length > 0 && `${listOf(current)} ${current.length > 1 ? "are" : "is"} on`}
      </span>
      {added.length > 0 && (
        <button className="button" onClick={() => planInstall({ from: "added" })}>
          <HardDriveDownload /> <span className="clip">Install {titleOf(added)}…</span>
        </button>
      )}
    </div>
  );
}
