import { History, ListChecks, Undo2, HardDriveDownload, Package } from "lucide-react";
import type { ReactElement, ReactNode } from "react";
import type { ManagedFolder } from "../../../engine/manage/folder-views.ts";
import { capitalize, countOf, formatSize, listOf } from "../../../wording/format.ts";
import { Button } from "../../controls/buttons.tsx";
import { Callouts } from "../../controls/callout.tsx";
import { List } from "../../controls/lists.tsx";
import { MoveList } from "../../controls/move-list.tsx";
import { Pending } from "../../controls/placeholders.tsx";
import { TitledPane } from "../../controls/titled-pane.tsx";
import { model, useFolder, useModel, useQuery } from "../../controls/use-model.ts";
import { gameDrops, titleOf, type Drop } from "../../model/folder.ts";
import { formatMoment } from "../../model/format-moment.ts";
import { planChange, planInstall, showArchivesPane, shownArchivesPane } from "../../model/navigation.ts";
import { ModsPane } from "./mods-pane.tsx";
import { SetsPane } from "./sets-pane.tsx";
import "./manage.css";

export const FOLDER_PANES = {
  mods: { label: "Mods", icon: Package, Body: ModsPane },
  sets: { label: "Mod sets", icon: ListChecks, Body: SetsPane },
  history: { label: "History", icon: History, Body: HistoryPane },
};

export function FolderPane({ name }: { name: keyof typeof FOLDER_PANES }): ReactElement {
  const { label, Body } = FOLDER_PANES[name];
  const { data: folder, ...query } = useQuery("folderView", {});
  return (
    <TitledPane label={label} className="source-pane" onClose={() => showArchivesPane(model, undefined)}>
      <div className="scroll padded stack" tabIndex={0}>
        <Callouts tone="error" texts={folder?.faults} />
        {folder ? <Body folder={folder} isOutdated={query.isLoading} /> : <Pending {...query} />}
      </div>
    </TitledPane>
  );
}

function HistoryPane({ folder: { faults } }: { folder: ManagedFolder }): ReactElement {
  const { latest, ...query } = useQuery("historyView", {});
  if (!latest || query.error) return <Pending {...query} />;
  const { steps: history, keptBytes } = latest;
  if (history.length + faults.length === 0)
    return (
      <p className="muted">
        HPI Explorer has changed nothing in this folder. Each install and switch will be listed here, and can
        be undone.
      </p>
    );
  return (
    <>
      {keptBytes > 0 && (
        <p className="muted">
          Old versions take {formatSize(keptBytes)} in <code>_hpi-explorer/kept</code>. You can delete them
          there, if you will not go back to them.
        </p>
      )}
      <List isOrdered className="cards divided" label="History" items={history}>
        {({ number, date, title, isUndone, obstacle, moves }) => (
          <li key={number} aria-label={title} className={isUndone ? "undone" : undefined}>
            <div className="line">
              <strong className="grow">{title}</strong>
              {isUndone ? (
                <span className="tag">undone</span>
              ) : (
                !obstacle && (
                  <Button
                    small
                    icon={Undo2}
                    label="Undo…"
                    onClick={() => planChange(model, { kind: "undo", step: number })}
                  />
                )
              )}
            </div>
            {obstacle && <p>{capitalize(obstacle)}.</p>}
            <details>
              <summary>
                Step {number} · {formatMoment(date * 1000)} · {countOf(moves.length, "move")}
              </summary>
              <MoveList moves={moves} />
            </details>
          </li>
        )}
      </List>
    </>
  );
}

/** Under the archives: which set is on, and the way to the sets, the history and installing. */
export function FolderBar(): ReactNode {
  const [first, ...added] = gameDrops({ drops: useFolder("drops") }) as [Drop?, ...Drop[]];
  const shown = useModel(({ folder }) => shownArchivesPane(folder));
  const { data: folder } = useQuery("folderView", first && {});
  if (!first) return null;
  const current = folder?.sets.flatMap(({ name, isCurrent }) => (isCurrent ? name : [])) ?? [];
  return (
    <div className="toolbar foot folder-bar">
      {(["mods", "sets", "history"] as const).map((name) => (
        <Button
          key={name}
          icon={FOLDER_PANES[name].icon}
          label={FOLDER_PANES[name].label}
          aria-pressed={shown === name}
          onClick={() => showArchivesPane(model, shown === name ? undefined : name)}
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
