import { ArrowDown, ArrowUp, LayoutGrid, List } from "lucide-react";
import type { ReactElement } from "react";
import { create } from "zustand";
import type { FolderRequest } from "../../../../engine/files/tree.ts";
import { useQuery } from "../../../controls/use-query.ts";
import { Pending } from "../../../controls/placeholders.tsx";
import { IconButton } from "../../../controls/icon-button.tsx";
import { PaletteNote } from "../../../controls/art/palette-note.tsx";
import "../../../controls/art/preview.css";
import { hasThumbnail, needsPalette } from "../../../controls/art/thumbnail.tsx";
import { FolderItems } from "./folder-items.tsx";
import "./folder.css";

type Sort = FolderRequest["sort"];

const ORDERS: Record<Sort["by"], string> = { name: "Name", source: "Source", size: "Size" };
const BY_NAME: Sort = { by: "name", descending: false };
const ITEMS_SAMPLED = 100;

/** The choices carry over to the next folder. Until one is made, a folder of art gets the grid. */
const useChoices = create<{ sort: Sort; prefersGrid?: boolean }>(() => ({ sort: BY_NAME }));

interface Props {
  folderKey: string;
  filter: FolderRequest["filter"];
}

export default function FolderPreview({ folderKey, filter }: Props): ReactElement {
  const { sort, prefersGrid } = useChoices();
  const request = { filter, key: folderKey, sort: BY_NAME, offset: 0, count: ITEMS_SAMPLED };
  const { latest: sample, error, progress } = useQuery("folder", request);
  if (!sample) return <Pending error={error} progress={progress} />;
  const isGrid = prefersGrid ?? sample.rows.some(({ copy }) => hasThumbnail(copy));
  const Arrow = sort.descending ? ArrowDown : ArrowUp;

  return (
    <>
      <div className="toolbar">
        <span className="muted">Sort by</span>
        {(Object.keys(ORDERS) as Sort["by"][]).map((by) => (
          <button
            key={by}
            className="button quiet small"
            aria-pressed={by === sort.by}
            onClick={() =>
              useChoices.setState({ sort: { by, descending: by === sort.by && !sort.descending } })
            }
          >
            {ORDERS[by]}
            {by === sort.by && <Arrow role="img" aria-label={sort.descending ? "falling" : "rising"} />}
          </button>
        ))}
        <span className="grow" />
        {[true, false].map((isForGrid) => (
          <IconButton
            key={String(isForGrid)}
            icon={isForGrid ? LayoutGrid : List}
            label={isForGrid ? "Thumbnails" : "List"}
            aria-pressed={isGrid === isForGrid}
            onClick={() => useChoices.setState({ prefersGrid: isForGrid })}
          />
        ))}
      </div>
      <FolderItems
        key={JSON.stringify([isGrid, sort])}
        folder={{ filter, key: folderKey, sort }}
        isGrid={isGrid}
      />
      {isGrid && sample.rows.some(({ copy }) => needsPalette(copy)) && (
        <div className="viewer-foot facts">
          <PaletteNote />
        </div>
      )}
    </>
  );
}
