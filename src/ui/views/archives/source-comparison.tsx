import type { ReactElement } from "react";
import type { Difference } from "../../../engine/archives/archives.ts";
import { formatNumber } from "../../../wording/format.ts";
import { useQuery } from "../../controls/use-query.ts";
import { useCapped } from "../../controls/capped.tsx";
import { Link } from "../../controls/link.tsx";
import { Pending } from "../../controls/placeholders.tsx";
import { SourceSelect } from "../../controls/source-select.tsx";
import { compareCopies, revealCopy } from "../../model/navigation.ts";
import { setState, useStore } from "../../model/store.ts";

const TONES = { changed: "warning", added: "good", removed: "error", unreadable: "error" };

/** What this source has added, removed and changed, against another. */
export function SourceComparison({ id }: { id: string }): ReactElement {
  const other = useStore((state) => state.comparedSource);
  const { data, ...query } = useQuery("compareSources", other ? { before: other, after: id } : undefined);
  const [shown, more] = useCapped(data?.differences ?? []);
  const counts = Object.keys(TONES)
    .map((kind) => [kind, data?.differences.filter(({ change }) => change === kind).length ?? 0] as const)
    .filter(([kind, count]) => count > 0 || kind !== "unreadable");

  return (
    <>
      <label className="heading" htmlFor="compared-source">
        Compare with
      </label>
      <SourceSelect
        id="compared-source"
        except={id}
        className="field"
        value={other ?? ""}
        onChange={({ target }) => setState({ comparedSource: target.value || undefined })}
      >
        <option value="">Choose an older archive…</option>
      </SourceSelect>
      {other && !data && <Pending {...query} />}
      {data && (
        <div>
          <p role="status">
            {[...counts, ["identical", data.identical] as const]
              .map(([kind, count]) => `${formatNumber(count)} ${kind}`)
              .join(", ")}
          </p>
          <ul className="source-differences">
            {shown.map((difference) => (
              <li key={difference.path}>
                <span className={`tag ${TONES[difference.change]}`}>{difference.change}</span>
                <Link className="clip" onClick={() => show(difference)}>
                  {difference.path}
                </Link>
              </li>
            ))}
          </ul>
          {more}
        </div>
      )}
    </>
  );
}

function show({ before, after }: Difference): void {
  const only = before ?? after;
  if (before && after) compareCopies([before, after]);
  else if (only) revealCopy(only);
}
