import type { ReactNode } from "react";
import type { UnitPart } from "../../../../engine/definitions/unit-details.ts";
import type { DefinitionKind } from "../../../../game/definition-files.ts";
import { showControls } from "../../../../wording/escape.ts";
import { Link } from "../../../controls/buttons.tsx";
import { List } from "../../../controls/lists.tsx";
import { model } from "../../../controls/use-model.ts";
import { revealCopy, showDefinition } from "../../../model/navigation.ts";
import { statsOf } from "./unit-stats.ts";

interface Props {
  title: string;
  parts?: UnitPart[];
  /** What the parts are, if they are definitions. */
  kind?: DefinitionKind;
  stats?: Record<string, string>;
}

/** Things that go with a unit, each with the archive that supplies it. */
export function UnitParts({ title, parts = [], kind, stats = {} }: Props): ReactNode {
  if (parts.length === 0) return null;
  return (
    <div>
      <List heading={title} className="unit-parts" items={parts}>
        {({ key, name, copy, line, displayName, values, why, note }) => {
          const figures = statsOf(values, stats).map((stat) => stat.join(" "));
          const details = [displayName, ...figures, note].filter(Boolean);
          const reveal = copy && (() => revealCopy(model, copy, line));
          const open = kind ? displayName !== undefined && (() => showDefinition(model, kind, name)) : reveal;
          return (
            <li>
              {key && <span className="key caption clip">{key}</span>}
              <div className="grow">
                {open ? <Link onClick={open}>{showControls(name)}</Link> : showControls(name)}{" "}
                {why && <span className="tag error">not loaded</span>}
                {details.length > 0 && <div className="caption">{details.join(" · ")}</div>}
                {why && (
                  <div className="caption why">
                    {why}.{kind === "weapon" && " The unit is left without it."}
                  </div>
                )}
              </div>
              {copy ? (
                <Link
                  className="supplier caption clip"
                  title={`${copy.path} in ${copy.sourceName}`}
                  onClick={reveal}
                >
                  {copy.sourceName}
                </Link>
              ) : (
                <span className="tag warning">not found</span>
              )}
            </li>
          );
        }}
      </List>
    </div>
  );
}
