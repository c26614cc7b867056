import type { ReactElement } from "react";
import { showControls } from "../../../wording/escape.ts";
import { countOf, listOf } from "../../../wording/format.ts";
import { Link } from "../../controls/buttons.tsx";
import { List } from "../../controls/lists.tsx";
import { model, useOverview, useQuery } from "../../controls/use-model.ts";
import { revealCopy, showDefinition } from "../../model/navigation.ts";

/** What the middle pane shows of a single archive until something is selected. */
export function ArchiveSummary(): ReactElement {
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
  const links = [
    ...(units?.items ?? []).map(({ name, displayName }) => ({
      text: displayName || name,
      show: () => showDefinition(model, "unit", name),
    })),
    ...(maps?.items ?? []).map(({ name, copy }) => ({ text: name, show: () => revealCopy(model, copy) })),
  ];
  return (
    <section className="summary centered" aria-label="Summary">
      {data && (
        <h2 className="title">It holds {held.length > 0 ? listOf(held, 4) : countOf(files, "file")}</h2>
      )}
      <List
        className="holdings row"
        items={{ items: links, total: (units?.total ?? 0) + (maps?.total ?? 0) }}
      >
        {({ text, show }) => (
          <li>
            <Link onClick={show}>{showControls(text)}</Link>
          </li>
        )}
      </List>
      {files > 0 && (
        <p className="muted">
          Select a file to look at it or download it. Drop more archives here to see which one wins each file.
        </p>
      )}
    </section>
  );
}
