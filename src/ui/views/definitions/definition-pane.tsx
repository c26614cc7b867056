import { Fragment, type ReactElement } from "react";
import type { RankedDefinition } from "../../../engine/definitions/definitions.ts";
import type { DefinitionKind } from "../../../game/definition-files.ts";
import { useQuery } from "../../controls/use-query.ts";
import { useCapped } from "../../controls/capped.tsx";
import { ErrorBoundary } from "../../controls/error-boundary.tsx";
import { lazyPart } from "../../controls/lazy-part.tsx";
import { CopyLink } from "../../controls/link.tsx";
import { Pending } from "../../controls/placeholders.tsx";
import { SidePane } from "./side-pane.tsx";
import { UsedBy } from "../../controls/used-by.tsx";

const UnitPage = lazyPart(() => import("./unit/unit-page.tsx"));

export function DefinitionPane({ kind, name }: { kind: DefinitionKind; name: string }): ReactElement {
  const { data, ...query } = useQuery("definitionDetails", { kind, name });
  const [all, more] = useCapped(data?.all ?? []);
  const [fields, moreFields] = useCapped(data?.fields ?? []);
  if (!data) return <Pending {...query} />;

  const hasWinner = data.all.some(({ isWinner }) => isWinner);
  return (
    <SidePane label="Definition" title={name} tag={kind}>
      <div className="definition-chain padded stack">
        <ul className="stack">
          {all.map((definition, index) => (
            <li key={index}>
              <StatusTag {...definition} />
              <p>
                <CopyLink {...definition} /> in {definition.copy.sourceName}
                {definition.why && <span className="muted why">{definition.why}.</span>}
              </p>
            </li>
          ))}
        </ul>
        {more}
        {!data.all.some(({ loads }) => loads) && <strong>The game loads no {kind} of this name.</strong>}
      </div>
      {hasWinner && kind === "unit" ? (
        <ErrorBoundary>
          <UnitPage name={name} />
        </ErrorBoundary>
      ) : (
        <div className="scroll padded stack definition-fields" tabIndex={0}>
          {kind !== "unit" && <UsedBy kind={kind} name={name} />}
          <dl className="form">
            {fields.map(({ key, value }, index) => (
              <Fragment key={index}>
                <dt>{key}</dt>
                <dd>{value}</dd>
              </Fragment>
            ))}
          </dl>
          {moreFields}
        </div>
      )}
    </SidePane>
  );
}

function StatusTag({ isWinner, loads }: RankedDefinition): ReactElement {
  if (loads) return <span className="tag good">{isWinner ? "wins" : "in use"}</span>;
  return isWinner ? (
    <span className="tag error">not loaded</span>
  ) : (
    <span className="tag warning">ignored</span>
  );
}
