import type { ReactElement } from "react";
import { showControls } from "../../../wording/escape.ts";
import { countOf, listOf } from "../../../wording/format.ts";
import { useOverview } from "../../model/overview.ts";
import { useQuery } from "../../controls/use-query.ts";
import { Link } from "../../controls/link.tsx";
import { revealCopy, showDefinition } from "../../model/navigation.ts";

/** What the middle pane shows of a single archive until something is selected. */
export default function ArchiveSummary(): ReactElement {
  const { files } = useOverview();
  const { data } = useQuery("holdings", {});
  const { units, maps, weapons = 0, features = 0 } = data ?? {};
  const counts = Object.entries({
    unit: units?.total ?? 0,
    map: maps?.total ?? 0,
    weapon: weapons,
    feature: features,
  });
  const held = counts.flatMap(([noun, count]) => (count > 0 ? countOf(count, noun) : []));
  const others = (units ? units.total - units.items.length : 0) + (maps ? maps.total - maps.items.length : 0);
  return (
    <section className="summary" aria-label="Summary">
      {data && (
        <h2 className="title">It holds {held.length > 0 ? listOf(held, 4) : countOf(files, "file")}</h2>
      )}
      <ul className="holdings">
        {units?.items.map(({ name, displayName }, index) => (
          <li key={index}>
            <Link onClick={() => showDefinition("unit", name)}>{showControls(displayName || name)}</Link>
          </li>
        ))}
        {maps?.items.map(({ name, copy }) => (
          <li key={copy.path}>
            <Link onClick={() => revealCopy(copy)}>{showControls(name)}</Link>
          </li>
        ))}
        {others > 0 && <li className="muted">and {countOf(others, "other")}</li>}
      </ul>
      {files > 0 && (
        <p className="muted">
          Select a file to look at it or download it. Drop more archives here to see which one wins each file.
        </p>
      )}
    </section>
  );
}
