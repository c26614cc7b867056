import { ImageOff } from "lucide-react";
import type { ReactElement } from "react";
import type { UnitPart } from "../../../../engine/definitions/unit-details.ts";
import type { Role } from "../../../../game/references.ts";
import { PaletteNote } from "../../../controls/art/palette-note.tsx";
import { Thumbnail } from "../../../controls/art/thumbnail.tsx";
import { Facts } from "../../../controls/lists.tsx";
import { lazyPart, Pending } from "../../../controls/placeholders.tsx";
import { useQuery } from "../../../controls/use-model.ts";
import { BuildMenu } from "./build-menu.tsx";
import { UnitActions } from "./unit-actions.tsx";
import { UnitFiles } from "./unit-files.tsx";
import { UnitParts } from "./unit-parts.tsx";
import { CORPSE_STATS, statsOf, UNIT_STATS, WEAPON_STATS } from "./unit-stats.ts";
import "./unit.css";

const UnitModel = lazyPart(() => import("../../../controls/scene/unit-model.tsx"));

const OWN_PARTS: Partial<Record<Role, string>> = {
  model: "Model",
  picture: "Picture",
  script: "Script",
  "movement class": "Movement",
};

export function UnitPage({ name }: { name: string }): ReactElement {
  const { data, ...query } = useQuery("unitDetails", { name });
  if (!data) return <Pending {...query} />;
  const { values, parts } = data;
  const partsOf = (role: Role): UnitPart[] => parts.get(role) ?? [];
  const [picture, model] = (["picture", "model"] as const).map((role) => partsOf(role).at(0)?.copy);
  const own = Object.entries(OWN_PARTS).flatMap(([role, key]) =>
    partsOf(role as Role).map((part) => ({ ...part, key })),
  );
  // What it fires comes before how it dies.
  const rank = ({ key }: UnitPart): number => Number(/\d$/.exec(key)?.[0] ?? 9);
  const weapons = partsOf("weapon").toSorted((a, b) => rank(a) - rank(b));
  const footprint = ["footprintx", "footprintz"].flatMap((key) => values.get(key) ?? []).join(" × ");

  return (
    <div className="scroll padded unit-page">
      <div className="unit-top">
        <div className="stack">
          <div className="unit-name line">
            {picture && <Thumbnail copy={picture} side={96} fallback={<ImageOff />} />}
            <div>
              <h3 className="title">{values.get("name") || name}</h3>
              <p>{values.get("description")}</p>
              <p className="muted">{[values.get("side"), footprint].filter(Boolean).join(" · ")}</p>
            </div>
          </div>
          <UnitActions unit={name} shape={model} />
          <Facts className="unit-stats" facts={statsOf(values, UNIT_STATS)} />
        </div>
        {model && (
          <figure className="pane box unit-model">
            <div className="pane">
              <UnitModel key={name} copy={model} subject={{ unit: name }} namesMissingTextures />
            </div>
            <figcaption className="viewer-foot row caption facts">
              <PaletteNote />
            </figcaption>
          </figure>
        )}
      </div>
      <UnitFiles name={name} />
      <UnitParts title="Weapons" parts={weapons} kind="weapon" stats={WEAPON_STATS} />
      <UnitParts title="Corpse" parts={partsOf("corpse")} kind="feature" stats={CORPSE_STATS} />
      <BuildMenu key={name} builder={name} />
      <UnitParts title="Builds" parts={partsOf("unit")} kind="unit" />
      <UnitParts title="Built by" parts={partsOf("builder")} kind="unit" />
      <UnitParts title="Made of" parts={own} />
      <UnitParts title="Sounds" parts={[...partsOf("sound category"), ...partsOf("sound")]} />
    </div>
  );
}
