import { ChevronDown, ChevronRight, Network } from "lucide-react";
import type { ReactElement } from "react";
import { useState } from "react";
import type { BuildTreeView } from "../../../engine/table/table.ts";
import type { Audience } from "../../../game/build-tree.ts";
import { countOf, formatNumber } from "../../../wording/format.ts";
import { useQuery } from "../../controls/use-query.ts";
import { useCapped } from "../../controls/capped.tsx";
import { Link } from "../../controls/link.tsx";
import { Empty, Pending } from "../../controls/placeholders.tsx";
import { showDefinition } from "../../model/navigation.ts";
import { UnitPicture } from "./grid-cells.tsx";

const AUDIENCES: [Audience, string][] = [
  ["forPlayers", "Players"],
  ["forComputer", "The computer"],
];

export function BuildTreePane(): ReactElement {
  const [audience, setAudience] = useState<Audience>("forPlayers");
  const { latest: tree, ...query } = useQuery("buildTree", { audience });
  if (!tree) return <Pending {...query} />;
  if (tree.commanders.length === 0)
    return (
      <Empty icon={Network} title="There is no commander to start from">
        <p>The commanders are those that gamedata/sidedata.tdf names. Open the base game too.</p>
      </Empty>
    );
  return (
    <>
      <div className="toolbar">
        {AUDIENCES.map(([each, label]) => (
          <button
            key={each}
            className="button small"
            aria-pressed={each === audience}
            onClick={() => setAudience(each)}
          >
            {label}
          </button>
        ))}
        <span className="muted">
          can reach {formatNumber(tree.reached)} of {countOf(tree.units.size, "unit")}
        </span>
      </div>
      <section className="scroll padded build-tree" aria-label="Build tree">
        <Branches tree={tree} names={tree.commanders} isOpen />
        {tree.unreached.length > 0 && (
          <details>
            <summary>{countOf(tree.unreached.length, "unit")} that no chain of builders leads to</summary>
            <Branches tree={tree} names={tree.unreached} />
          </details>
        )}
      </section>
    </>
  );
}

function Branches({
  tree,
  names,
  isOpen,
}: {
  tree: BuildTreeView;
  names: string[];
  isOpen?: boolean;
}): ReactElement {
  const [shown, more] = useCapped(names);
  return (
    <>
      <ul>
        {shown.map((name) => (
          <Branch key={name} tree={tree} name={name} startsOpen={isOpen} />
        ))}
      </ul>
      {more}
    </>
  );
}

function Branch({
  tree,
  name,
  startsOpen = false,
}: {
  tree: BuildTreeView;
  name: string;
  startsOpen?: boolean;
}): ReactElement {
  const [isOpen, setOpen] = useState(startsOpen);
  const { displayName, picture, builds = [] } = tree.units.get(name) ?? {};
  return (
    <li>
      <div className="row">
        <button
          className="button quiet icon"
          aria-label={`What ${name} builds`}
          aria-expanded={isOpen}
          disabled={builds.length === 0}
          onClick={() => setOpen(!isOpen)}
        >
          {isOpen ? <ChevronDown /> : <ChevronRight />}
        </button>
        <UnitPicture picture={picture} side={28} />
        <Link onClick={() => showDefinition("unit", name)}>{displayName || name}</Link>
        <span className="muted">
          {name}
          {builds.length > 0 && ` · builds ${formatNumber(builds.length)}`}
        </span>
      </div>
      {isOpen && <Branches tree={tree} names={builds} />}
    </li>
  );
}
