import { memo, type ReactElement } from "react";
import type { PathDetails } from "../../engine/operations/path-details.ts";
import type { CopyView } from "../../engine/views.ts";
import { CopyChain } from "./copy-chain.tsx";
import "./layering.css";
import { MountOrder } from "./mount-order.tsx";

const SteadyMountOrder = memo(MountOrder);

export function LayeringPanel({ details, shown }: { details?: PathDetails; shown?: CopyView }): ReactElement {
  return (
    <section className="pane layering" aria-labelledby="layering-title">
      <div className="toolbar">
        <h2 id="layering-title">Layering</h2>
      </div>
      <div className="scroll">
        {details && shown && <CopyChain details={details} shown={shown} />}
        <SteadyMountOrder />
      </div>
    </section>
  );
}
