import { Wrench } from "lucide-react";
import { startTransition, useEffect, useRef, useState, type ReactElement } from "react";
import type { SourceView } from "../../../engine/files/overview.ts";
import { formatNumber } from "../../../wording/format.ts";
import { labelOf, useOverview } from "../../model/overview.ts";
import { useQuery } from "../../controls/use-query.ts";
import { useCapped } from "../../controls/capped.tsx";
import { Link } from "../../controls/link.tsx";
import { preferFolder } from "../../model/opening.ts";
import { inspectSource } from "../../model/navigation.ts";
import { repairArchive } from "../../model/saving.ts";
import { useStore } from "../../model/store.ts";
import { GroupTag } from "../../controls/group-tag.tsx";

/** The rest lie out of sight, and are drawn a moment later. */
const FIRST_ROWS = 40;

export function MountOrder(): ReactElement {
  const overview = useOverview();
  const skippedPart = useRef<HTMLDivElement>(null);
  const [mounted, moreMounted] = useCapped(overview.mounted);
  const [skipped, moreSkipped] = useCapped(overview.skipped);
  const [count, setCount] = useState<number | undefined>(FIRST_ROWS);
  useEffect(() => startTransition(() => setCount(undefined)), []);
  return (
    <>
      <div className="layering-part">
        <div className="row">
          <h3 className="heading grow" title="From the highest priority to the lowest">
            Mount order
          </h3>
          {skipped.length > 0 && (
            <Link className="tag warning" onClick={() => skippedPart.current?.scrollIntoView()}>
              {formatNumber(overview.skipped.length)} not mounted
            </Link>
          )}
        </div>
        {mounted.length === 0 && <p className="muted">Nothing is mounted.</p>}
        <ol className="mount-order" aria-label="Mount order">
          {mounted.slice(0, count).map((source, index) => (
            <li key={source.id}>
              <span className="rank number">{index + 1}</span>
              <Link className="plain clip grow" onClick={() => inspectSource(source.id)}>
                {labelOf(source)}
              </Link>
              <GroupTag source={source} />
            </li>
          ))}
        </ol>
        {moreMounted}
      </div>
      {skipped.length > 0 && (
        <div ref={skippedPart} className="layering-part">
          <h3 className="heading">Not mounted ({formatNumber(overview.skipped.length)})</h3>
          <ul className="skipped" aria-label="Not mounted">
            {skipped.map((source) => (
              <li key={source.id}>
                <div className="row">
                  <Link className="plain clip grow" onClick={() => inspectSource(source.id)}>
                    <strong>{labelOf(source)}</strong>
                  </Link>
                  <span className="tag warning">{source.refusal?.reason}</span>
                </div>
                <WhySkipped source={source} />
              </li>
            ))}
          </ul>
          {moreSkipped}
        </div>
      )}
    </>
  );
}

export function WhySkipped({
  source: { id, name, refusal: first },
}: {
  source: SourceView;
}): ReactElement | null {
  const { data: confirmed } = useQuery("confirmedRefusal", first?.canRepair ? { id } : undefined);
  const drop = useStore(({ drops }) =>
    drops.findLast(({ alternatives }) => alternatives.some(({ path }) => path === name)),
  );
  const alternative = drop?.alternatives.find(({ path }) => path === name);
  const refusal = confirmed ?? first;
  if (!refusal) return null;
  if (drop && alternative) {
    return (
      <>
        <p className="why">It looks like an alternative to {alternative.rival}, which is mounted.</p>
        <button className="button small" onClick={() => preferFolder(drop.id, alternative.folder)}>
          Use this one instead
        </button>
      </>
    );
  }
  return (
    <>
      <p className="why">
        {refusal.detail}.{" "}
        {refusal.canRepair && !confirmed ? "Looking whether it can be repaired…" : refusal.advice}
      </p>
      {confirmed?.canRepair && (
        <button className="button small" onClick={() => repairArchive(id, name)}>
          <Wrench /> Repair
        </button>
      )}
    </>
  );
}
