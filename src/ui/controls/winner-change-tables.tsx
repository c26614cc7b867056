import type { ReactElement } from "react";
import type { WinnerChanges } from "../../engine/archives/winner-changes.ts";
import type { CopyView } from "../../engine/views.ts";
import { formatNumber } from "../../wording/format.ts";
import { revealCopy } from "../model/navigation.ts";
import { Link } from "./buttons.tsx";
import { Table } from "./lists.tsx";
import { model } from "./use-model.ts";

/** The files and definitions that have another winner than they have on disk. */
export function WinnerChangeTables({ winnerChanges }: { winnerChanges: WinnerChanges }): ReactElement {
  const owner = (copy: CopyView | undefined, absent: string): ReactElement =>
    copy ? (
      <Link onClick={() => revealCopy(model, copy)}>{copy.sourceName}</Link>
    ) : (
      <span className="muted">{absent}</span>
    );
  return (
    <div className="winner-changes">
      {Object.entries({ File: winnerChanges.paths, Definition: winnerChanges.definitions }).map(
        ([noun, list]) => (
          <div key={noun} className="box" tabIndex={0}>
            <Table heads={[`${noun} (${formatNumber(list.total)})`, "From", "To"]} items={list}>
              {({ what, before, after }) => (
                <tr>
                  <td title={what}>{what}</td>
                  <td>{owner(before, "new")}</td>
                  <td>{owner(after, "gone")}</td>
                </tr>
              )}
            </Table>
          </div>
        ),
      )}
    </div>
  );
}
