import { memo, useLayoutEffect, useRef, type ReactElement } from "react";
import type { PathDetails } from "../../engine/operations/path-details.ts";
import type { CopyView } from "../../engine/views.ts";
import { useStore } from "../state/store.ts";
import { CopyChain } from "./copy-chain.tsx";
import "./layering.css";
import { MountOrder } from "./mount-order.tsx";

const SteadyMountOrder = memo(MountOrder);

export function LayeringPanel({ details, shown }: { details?: PathDetails; shown?: CopyView }): ReactElement {
  const scroller = useRef<HTMLDivElement>(null);
  const step = useStore(({ selection }) => selection.at(0));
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
        {details && shown && <CopyChain details={details} shown={shown} />}
        <SteadyMountOrder />
      </div>
    </section>
  );
}
