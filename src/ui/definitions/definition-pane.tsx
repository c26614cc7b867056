import { Fragment, lazy, Suspense, type ReactElement } from "react";
import type { DefinitionKind } from "../../game/definition-files.ts";
import { useQuery } from "../bridge/use-query.ts";
import { Callout } from "../controls/callout.tsx";
import { useCapped } from "../controls/capped.tsx";
import { ErrorBoundary } from "../controls/error-boundary.tsx";
import { CopyLink } from "../controls/link.tsx";
import { Pending } from "../controls/placeholders.tsx";

const UnitPage = lazy(() => import("../unit/unit-page.tsx"));

export function DefinitionPane({ kind, name }: { kind: DefinitionKind; name: string }): ReactElement {
  const { data, ...query } = useQuery("definitionDetails", { kind, name });
  const [ignored, more] = useCapped(data?.ignored ?? []);
  const [fields, moreFields] = useCapped(data?.fields ?? []);
  if (!data) return <Pending {...query} />;

  const { winner, remark } = data;
  return (
    <section className="pane" aria-label="Definition">
      <div className="toolbar file-head">
        <h2 className="clip">{name}</h2>
        <span className="tag">{kind}</span>
      </div>
      <div className="definition-chain padded stack">
        <ul className="stack">
          {winner ? (
            <li>
              <span className="tag good">wins</span>
              <p>
                <CopyLink {...winner} /> in {winner.copy.sourceName}
              </p>
            </li>
          ) : (
            <li>The game loads no {kind} of this name.</li>
          )}
          {ignored.map((definition, index) => (
            <li key={index}>
              <span className="tag warning">ignored</span>
              <p>
                <CopyLink {...definition} /> in {definition.copy.sourceName}
                <span className="muted why">{definition.reason}.</span>
              </p>
            </li>
          ))}
        </ul>
        {more}
        {remark && <Callout tone="warning">{remark}</Callout>}
      </div>
      {winner && kind === "unit" ? (
        <ErrorBoundary>
          <Suspense fallback={<Pending />}>
            <UnitPage name={name} />
          </Suspense>
        </ErrorBoundary>
      ) : (
        <div className="scroll padded" tabIndex={0}>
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
    </section>
  );
}
