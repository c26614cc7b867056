import { Undo2 } from "lucide-react";
import type { ReactElement } from "react";
import type { FolderView } from "../../../engine/manage/managing.ts";
import { countOf } from "../../../wording/format.ts";
import { useCapped } from "../../controls/capped.tsx";
import { formatMoment } from "../../controls/format-moment.ts";
import { MoveList } from "../../controls/move-list.tsx";
import { planChange } from "../../model/planning.ts";

export function HistoryPane({ folder: { history, faults } }: { folder: FolderView }): ReactElement {
  const [shown, more] = useCapped(history);
  if (history.length + faults.length === 0)
    return (
      <p className="muted">
        HPI Explorer has changed nothing in this folder. Each install and switch will be listed here, and can
        be undone.
      </p>
    );
  return (
    <>
      <ol className="cards" aria-label="History">
        {shown.map(({ number, date, title, isUndone, moves }) => (
          <li key={number} aria-label={title} className={isUndone ? "undone" : undefined}>
            <div className="row">
              <strong className="grow">{title}</strong>
              {isUndone ? (
                <span className="tag">undone</span>
              ) : (
                <button className="button small" onClick={() => planChange({ kind: "undo", step: number })}>
                  <Undo2 /> Undo…
                </button>
              )}
            </div>
            <details>
              <summary>
                Step {number} · {formatMoment(date * 1000)} · {countOf(moves.length, "move")}
              </summary>
              <MoveList moves={moves} />
            </details>
          </li>
        ))}
      </ol>
      {more}
    </>
  );
}
