import type { ReactElement } from "react";
import type { RankedDefinition } from "../../../engine/definitions/definitions.ts";
import type { DefinitionKind } from "../../../game/definition-files.ts";
import { CopyLink } from "../../controls/buttons.tsx";
import { Facts, List } from "../../controls/lists.tsx";
import { ErrorBoundary, Pending } from "../../controls/placeholders.tsx";
import { useQuery } from "../../controls/use-model.ts";
import { UsedBy } from "../../controls/used-by.tsx";
import { SidePane } from "./side-pane.tsx";
import { UnitPage } from "./unit/unit-page.tsx";

export function DefinitionPane({ kind, name }: { kind: DefinitionKind; name: string }): ReactElement {
  const { data, ...query } = useQuery("definitionDetails", { kind, name });
  if (!data) return <Pending {...query} />;

  const hasWinner = data.all.some(({ isWinner }) => isWinner);
  return (
    <SidePane label="Definition" title={name} head={<span className="tag">{kind}</span>}>
      <div className="definition-chain shelf chrome padded stack">
        <List className="stack" items={data.all}>
          {(definition) => (
            <li className="line baseline">
              <StatusTag {...definition} />
              <p>
                <CopyLink {...definition} /> in {definition.copy.sourceName}
                {definition.why && <span className="caption">{definition.why}.</span>}
              </p>
            </li>
          )}
        </List>
        {!data.all.some(({ loads }) => loads) && <strong>The game loads no {kind} of this name.</strong>}
      </div>
      {hasWinner && kind === "unit" ? (
        <ErrorBoundary>
          <UnitPage name={name} />
        </ErrorBoundary>
      ) : (
        <div className="scroll padded stack" tabIndex={0}>
          {kind !== "unit" && <UsedBy kind={kind} name={name} />}
          <Facts facts={data.fields.map(({ key, value }) => [key, value])} />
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
