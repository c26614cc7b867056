import { HardDriveDownload } from "lucide-react";
import type { ReactNode } from "react";
import { listOf } from "../../../wording/format.ts";
import { Button } from "../../controls/buttons.tsx";
import { model, useFolder, usePlace, useQuery } from "../../controls/use-model.ts";
import { gameDrops, titleOf, type Drop } from "../../model/folder.ts";
import { planInstall } from "../../model/navigation.ts";
import { FOLDER_PANES } from "./folder-pane.tsx";

/** Under the archives: which set is on, and the way to the sets, the history and installing. */
export function FolderBar(): ReactNode {
  const [first, ...added] = gameDrops({ drops: useFolder("drops") }) as [Drop?, ...Drop[]];
  const shown = usePlace("archivesPane");
  const { data: folder } = useQuery("folderView", first && {});
  if (!first) return null;
  const current = folder?.sets.flatMap(({ name, isCurrent }) => (isCurrent ? name : [])) ?? [];
  return (
    <div className="toolbar foot folder-bar">
      {(["sets", "history"] as const).map((name) => (
        <Button
          key={name}
          icon={FOLDER_PANES[name].icon}
          label={FOLDER_PANES[name].label}
          aria-pressed={shown === name}
          onClick={() => model.go({ archivesPane: shown === name ? undefined : name })}
        />
      ))}
      <span className="muted clip grow">
        {current.length > 0 && `${listOf(current)} ${current.length > 1 ? "are" : "is"} on`}
      </span>
      {added.length > 0 && (
        <Button
          icon={HardDriveDownload}
          label={`Install ${titleOf({ drops: added })}…`}
          onClick={() => planInstall(model, { from: "added" })}
        />
      )}
    </div>
  );
}
