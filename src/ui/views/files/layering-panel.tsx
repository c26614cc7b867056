import { memo, useLayoutEffect, useRef, type ReactElement } from "react";
import type { PathDetails } from "../../../engine/files/path-details.ts";
import type { CopyView } from "../../../engine/views.ts";
import { usePlace } from "../../controls/use-model.ts";
import { CopyChain } from "./copy-chain.tsx";
import { MountOrder } from "./mount-order.tsx";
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
    <section className="pane layering" aria-labelledby="layering-title">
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
