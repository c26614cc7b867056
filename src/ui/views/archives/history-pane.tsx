import { Undo2 } from "lucide-react";
import type { ReactElement } from "react";
import type { FolderView } from "../../../engine/manage/managing.ts";
import { countOf } from "../../../wording/format.ts";
import { Button } from "../../controls/buttons.tsx";
import { List } from "../../controls/lists.tsx";
import { MoveList } from "../../controls/move-list.tsx";
import { model } from "../../controls/use-model.ts";
import { formatMoment } from "../../model/format-moment.ts";
import { planChange } from "../../model/navigation.ts";

export function HistoryPane({ folder: { history, faults } }: { folder: FolderView }): ReactElement {
  if (history.length + faults.length === 0)
    return (
      <p className="muted">
        HPI Explorer has changed nothing in this folder. Each install and switch will be listed here, and can
        be undone.
      </p>
    );
  return (
    <List isOrdered className="cards" label="History" items={history}>
      {({ number, date, title, isUndone, moves }) => (
        <li key={number} aria-label={title} className={isUndone ? "undone" : undefined}>
          <div className="line">
            <strong className="grow">{title}</strong>
            {isUndone ? (
              <span className="tag">undone</span>
            ) : (
              <Button
                small
                icon={Undo2}
                label="Undo…"
                onClick={() => planChange(model, { kind: "undo", step: number })}
              />
            )}
          </div>
          <details>
            <summary>
              Step {number} · {formatMoment(date * 1000)} · {countOf(moves.length, "move")}
            </summary>
            <MoveList moves={moves} />
          </details>
        </li>
      )}
    </List>
  );
}
