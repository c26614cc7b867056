import type { ReactElement } from "react";
import type { WinnerChange, WinnerChanges } from "../../engine/archives/winner-changes.ts";
import type { CappedList, CopyView } from "../../engine/views.ts";
import { formatNumber } from "../../wording/format.ts";
import { useCapped } from "./capped.tsx";
import { Link } from "./link.tsx";
import { revealCopy } from "../model/navigation.ts";

/** The paths and definitions that have another winner than they have on disk. */
export function WinnerChangeTables({ winnerChanges }: { winnerChanges: WinnerChanges }): ReactElement {
  return (
    <div className="winner-changes">
      <WinnerChangeTable heading="Path" list={winnerChanges.paths} />
      <WinnerChangeTable heading="Definition" list={winnerChanges.definitions} />
    </div>
  );
}

function WinnerChangeTable({
  heading,
  list,
}: {
  heading: string;
  list: CappedList<WinnerChange>;
}): ReactElement {
  const [shown, more] = useCapped(list.items);
  const owner = (copy: CopyView | undefined, absent: string): ReactElement =>
    copy ? (
      <Link onClick={() => revealCopy(copy)}>{copy.sourceName}</Link>
    ) : (
      <span className="muted">{absent}</span>
    );
  return (
    <div tabIndex={0}>
      <table className="table">
        <thead>
          <tr>
            <th style={{ width: "48%" }}>
              {heading} ({list.total > list.items.length && `first ${formatNumber(list.items.length)} of `}
              {formatNumber(list.total)})
            </th>
            <th>From</th>
            <th>To</th>
          </tr>
        </thead>
        <tbody>
          {shown.map(({ what, before, after }) => (
            <tr key={what}>
              <td title={what}>{what}</td>
              <td>{owner(before, "new")}</td>
              <td>{owner(after, "gone")}</td>
            </tr>
          ))}
        </tbody>
      </table>
      {more}
    </div>
  );
}
