import { memo, useLayoutEffect, useRef, type ReactElement } from "react";
import type { SourceView } from "../../../engine/files/overview.ts";
import type { PathDetails } from "../../../engine/files/path-details.ts";
import type { CopyView } from "../../../engine/views.ts";
import { labelOfSource } from "../../../layering/source.ts";
import { formatNumber } from "../../../wording/format.ts";
import { Link } from "../../controls/buttons.tsx";
import { List } from "../../controls/lists.tsx";
import { GroupTag, WhySkipped } from "../../controls/source-status.tsx";
import { usePlace, model, useOverview } from "../../controls/use-model.ts";
import { inspectSource } from "../../model/navigation.ts";
import { CopyChain } from "./copy-chain.tsx";
import "./layering.css";

const SteadyMountOrder = memo(MountOrder);

interface Props {
  details?: PathDetails;
  shown?: CopyView;
  /** These are still the last selection's, whose buttons would act on the wrong file. */
  isStale: boolean;
}

export function LayeringPanel({ details, shown, isStale }: Props): ReactElement {
  const scroller = useRef<HTMLDivElement>(null);
  const step = usePlace("selection").at(0);
  const path = shown?.path;
  useLayoutEffect(() => {
    if (path !== undefined) scroller.current?.scrollTo({ top: 0 });
  }, [path, step]);

  return (
    <section className="pane chrome layering" aria-labelledby="layering-title">
      <div className="toolbar">
        <h2 id="layering-title">Layering</h2>
      </div>
      <div ref={scroller} className="scroll">
        {details && shown && <CopyChain details={details} shown={shown} isStale={isStale} />}
        <SteadyMountOrder />
      </div>
    </section>
  );
}

function MountOrder(): ReactElement {
  const { mounted, skipped } = useOverview();
  const skippedPart = useRef<HTMLDivElement>(null);

  const link = (source: SourceView): ReactElement => (
    <Link className="plain clip grow" onClick={() => inspectSource(model, source.id)}>
      {labelOfSource(source)}
    </Link>
  );
  return (
    <>
      <div className="layering-part">
        <div className="row">
          <h3 className="heading grow" title="From the highest priority to the lowest">
            Mount order
          </h3>
          {skipped.length > 0 && (
            <Link className="tag warning" onClick={() => skippedPart.current?.scrollIntoView()}>
              {formatNumber(skipped.length)} not mounted
            </Link>
          )}
        </div>
        {mounted.length === 0 && <p className="muted">Nothing is mounted.</p>}
        <List isOrdered className="mount-order" label="Mount order" items={mounted}>
          {(source, index) => (
            <li className="line">
              <span className="rank caption number">{index + 1}</span>
              {link(source)}
              <GroupTag source={source} />
            </li>
          )}
        </List>
      </div>
      {skipped.length > 0 && (
        <div ref={skippedPart} className="layering-part">
          <List
            heading={`Not mounted (${formatNumber(skipped.length)})`}
            label="Not mounted"
            className="skipped"
            items={skipped}
          >
            {(source) => (
              <li key={source.id}>
                <div className="row">
                  {link(source)}
                  <span className="tag warning">{source.refusal?.reason}</span>
                </div>
                <WhySkipped source={source} />
              </li>
            )}
          </List>
        </div>
      )}
    </>
  );
}
