import { X } from "lucide-react";
import type { ReactElement } from "react";
import type { PathDetails } from "../../../engine/files/path-details.ts";
import type { CopyView } from "../../../engine/views.ts";
import { formatSize } from "../../../wording/format.ts";
import { CopyComparison, type Pair } from "../../controls/viewers/copy-comparison.tsx";
import { setState } from "../../model/store.ts";
import { keyOfRef } from "../../model/shown-copy.ts";

export default function ComparePane({
  copies,
  details,
}: {
  copies: Pair;
  details?: PathDetails;
}): ReactElement {
  const all: CopyView[] = details ? [...details.copies, ...details.unmounted] : copies;
  const choose = (side: number, key: string): void => {
    const chosen = all.find(({ ref }) => keyOfRef(ref) === key) ?? copies[side];
    setState({ focus: { kind: "compare", copies: copies.with(side, chosen) as Pair } });
  };

  return (
    <section className="pane" aria-label="Comparison">
      <div className="toolbar file-head">
        <h2 className="clip grow">Comparing {copies[1].path}</h2>
        <button className="button" onClick={() => setState({ focus: undefined })}>
          <X /> Close
        </button>
      </div>
      <div className="toolbar">
        {copies.map((copy, side) => (
          <select
            key={side}
            className="field grow"
            aria-label={side === 0 ? "Left copy" : "Right copy"}
            value={keyOfRef(copy.ref)}
            onChange={({ target }) => choose(side, target.value)}
          >
            {all.map(({ ref, sourceName, size }) => (
              <option key={keyOfRef(ref)} value={keyOfRef(ref)}>
                {sourceName} · {formatSize(size)}
              </option>
            ))}
          </select>
        ))}
      </div>
      <CopyComparison copies={copies} />
    </section>
  );
}
