import type { ReactNode } from "react";
import type { UnitPart, Values } from "../../../../engine/definitions/unit-details.ts";
import { tdfNumber } from "../../../../formats/tdf/tdf-document.ts";
import type { DefinitionKind } from "../../../../game/definition-files.ts";
import { showControls } from "../../../../wording/escape.ts";
import { Link } from "../../../controls/buttons.tsx";
import { List } from "../../../controls/lists.tsx";
import { model } from "../../../controls/use-model.ts";
import { revealCopy, showDefinition } from "../../../model/navigation.ts";

interface Props {
  title: string;
  parts?: UnitPart[];
  /** What the parts are, if they are definitions. */
  kind?: DefinitionKind;
  stats?: Record<string, string>;
  /** Whose they are. A model or a sound that is opened from here is changed for that unit alone. */
  unit?: string;
}

/** Things that go with a unit, each with the archive that supplies it. */
export function UnitParts({ title, parts = [], kind, stats = {}, unit }: Props): ReactNode {
  if (parts.length === 0) return null;
  return (
    <div>
      <List heading={title} className="unit-parts divided" items={parts}>
        {({ key, name, copy, line, displayName, values, why, note }) => {
          const figures = statsOf(values, stats).map((stat) => stat.join(" "));
          const details = [displayName, ...figures, note].filter(Boolean);
          const reveal =
            copy && (() => revealCopy(model, copy, line, /\.(3do|wav)$/i.test(copy.path) ? unit : undefined));
          const open = kind ? displayName !== undefined && (() => showDefinition(model, kind, name)) : reveal;
          return (
            <li className="line baseline">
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

/** Labels by key in lower case, in the order that they are shown. */
type Labels = Record<string, string>;

export const UNIT_STATS: Labels = {
  maxdamage: "Health",
  buildcostmetal: "Metal cost",
  buildcostenergy: "Energy cost",
  buildcost: "Cost",
  buildtime: "Build time",
  speed: "Speed",
  turnrate: "Turn rate",
  sightdistance: "Sight",
  radardistance: "Radar",
  sonardistance: "Sonar",
  workertime: "Build power",
  energymake: "Makes energy",
  energyuse: "Uses energy",
  metalmake: "Makes metal",
  energystorage: "Stores energy",
  metalstorage: "Stores metal",
};

export const WEAPON_STATS: Labels = {
  damage: "damage",
  range: "range",
  reloadtime: "reload",
  areaofeffect: "area",
  id: "ID",
};

export const CORPSE_STATS: Labels = { metal: "metal", energy: "energy", damage: "health" };

/** The numbers as the game reads them, without those that are 0 or absent. */
export function statsOf(values: Values | undefined, labels: Labels): [label: string, value: string][] {
  return Object.entries(labels).flatMap(([key, label]): [string, string][] => {
    const value = tdfNumber(values?.get(key) ?? "");
    return value ? [[label, value.toLocaleString("en", { maximumFractionDigits: 4 })]] : [];
  });
}
