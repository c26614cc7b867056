import type { ReactElement } from "react";
import type { PathDetails } from "../../../engine/files/path-details.ts";
import type { CopyView } from "../../../engine/views.ts";
import { formatSize } from "../../../wording/format.ts";
import { Select } from "../../controls/fields.tsx";
import { TitledPane } from "../../controls/titled-pane.tsx";
import { model } from "../../controls/use-model.ts";
import { CopyComparison, type Pair } from "../../controls/viewers/copy-comparison.tsx";
import { keyOfRef } from "../../model/selection.ts";

export function ComparePane({ copies, details }: { copies: Pair; details?: PathDetails }): ReactElement {
  const all: CopyView[] = details ? [...details.copies, ...details.unmounted] : copies;
  const choose = (side: number, key: string): void => {
    const chosen = all.find(({ ref }) => keyOfRef(ref) === key) ?? copies[side];
    model.go({ focus: { kind: "compare", copies: copies.with(side, chosen) as Pair } });
  };

  return (
    <TitledPane
      label="Comparison"
      title={`Comparing ${copies[1].path}`}
      onClose={() => model.go({ focus: undefined })}
    >
      <div className="toolbar">
        {copies.map((copy, side) => (
          <Select
            key={side}
            className="grow"
            aria-label={side === 0 ? "Left copy" : "Right copy"}
            value={keyOfRef(copy.ref)}
            options={all.map(({ ref, sourceName, size }) => [
              keyOfRef(ref),
              `${sourceName} · ${formatSize(size)}`,
            ])}
            onChange={(key) => choose(side, key)}
          />
        ))}
      </div>
      <CopyComparison copies={copies} />
    </TitledPane>
  );
}
