import { useVirtualizer, type VirtualItem } from "@tanstack/react-virtual";
import { ArrowDown, ArrowUp, Folder, LayoutGrid, List as ListIcon } from "lucide-react";
import { useRef, type ReactElement } from "react";
import type { FileFilter } from "../../../../engine/files/file-filter.ts";
import type { CopyView } from "../../../../engine/views.ts";
import { showControls } from "../../../../wording/escape.ts";
import { countOf, formatSize } from "../../../../wording/format.ts";
import { PaletteNote } from "../../../controls/art/palette-note.tsx";
import { hasThumbnail, needsPalette, Thumbnail } from "../../../controls/art/thumbnail.tsx";
import { IconButton, Link, Toggle } from "../../../controls/buttons.tsx";
import { FileIcon } from "../../../controls/file-icon.tsx";
import { Pending } from "../../../controls/placeholders.tsx";
import { model, usePreferences, useQuery } from "../../../controls/use-model.ts";
import { useSize } from "../../../controls/use-size.ts";
import { revealInFilter } from "../../../model/navigation.ts";
import "./folder.css";

const ORDERS = { name: "Name", source: "Source", size: "Size" };
const TILE = { width: 116, height: 142, picture: 96 };
const LINE_HEIGHT = 28;

/** A file, or a folder if it has no copy. */
interface Item {
  /** A folder's ends in a slash. */
  path: string;
  name: string;
  size: number;
  /** A file's source, or how many files a folder holds. */
  origin: string;
  copy?: CopyView;
}

interface Props {
  folderKey: string;
  filter: FileFilter;
}

export function FolderPreview({ folderKey: key, filter }: Props): ReactElement {
  const { folderSort: sort, prefersGrid } = usePreferences();
  const { latest, ...query } = useQuery("folder", { filter, key, sort });
  if (!latest) return <Pending {...query} />;

  const { path, folders, rows } = latest;
  const items: Item[] = [
    ...folders.map((each) => ({
      ...each,
      path: `${path}${each.name}/`,
      origin: countOf(each.files, "file"),
    })),
    ...rows.map(({ name, copy }) => ({ ...copy, name, origin: copy.sourceName, copy })),
  ];
  const isGrid = prefersGrid ?? rows.some(({ copy }) => hasThumbnail(copy));
  const Arrow = sort.descending ? ArrowDown : ArrowUp;
  const arrow = <Arrow role="img" aria-label={sort.descending ? "descending" : "ascending"} />;
  const sortBy = (by: typeof sort.by): void =>
    model.prefer({ folderSort: { by, descending: by === sort.by && !sort.descending } });
  const showGrid = (isOn: boolean) => () => model.prefer({ prefersGrid: isOn });
  return (
    <>
      <div className="toolbar">
        <span className="muted">Sort by</span>
        {(["name", "source", "size"] as const).map((by) => (
          <Toggle
            key={by}
            quiet
            label={
              <>
                {ORDERS[by]} {by === sort.by && arrow}
              </>
            }
            isOn={by === sort.by}
            onChange={() => sortBy(by)}
          />
        ))}
        <span className="grow" />
        <IconButton icon={LayoutGrid} label="Thumbnails" aria-pressed={isGrid} onClick={showGrid(true)} />
        <IconButton icon={ListIcon} label="List" aria-pressed={!isGrid} onClick={showGrid(false)} />
      </div>
      <FolderItems key={JSON.stringify([isGrid, sort])} items={items} isGrid={isGrid} filter={filter} />
      {isGrid && rows.some(({ copy }) => needsPalette(copy)) && (
        <div className="toolbar foot slim caption viewer-foot">
          <PaletteNote />
        </div>
      )}
    </>
  );
}

interface ItemsProps {
  items: Item[];
  isGrid: boolean;
  filter: FileFilter;
}

/** Only the rows on screen are in the page. */
function FolderItems({ items, isGrid, filter }: ItemsProps): ReactElement {
  const [measure, { width }] = useSize();
  const box = useRef<HTMLDivElement>(null);
  const lanes = isGrid ? Math.max(Math.floor((width - 20) / TILE.width), 1) : 1;
  // eslint-disable-next-line react-hooks/incompatible-library -- the React compiler is not in use
  const list = useVirtualizer({
    count: Math.ceil(items.length / lanes),
    getScrollElement: () => box.current,
    estimateSize: () => (isGrid ? TILE.height : LINE_HEIGHT),
    paddingStart: isGrid ? 8 : 0,
  });

  function cell(
    { path, name, size, origin, copy }: Item,
    index: number,
    { start, size: height }: VirtualItem,
  ): ReactElement {
    const icon = copy ? <FileIcon path={name} /> : <Folder className="file-icon accent" />;
    const style = {
      left: `${((index % lanes) * 100) / lanes}%`,
      width: `${100 / lanes}%`,
      top: start,
      height,
    };
    const title = `${name} · ${formatSize(size)} · ${origin}`;
    return (
      <li key={path} aria-posinset={index + 1} aria-setsize={items.length} style={style}>
        <Link className="plain line item" title={title} onClick={() => revealInFilter(model, path, filter)}>
          {isGrid ? <Thumbnail copy={copy} side={TILE.picture} fallback={icon} /> : icon}
          <span className="name clip">{showControls(name)}</span>
          {!isGrid && <span className="source caption clip">{origin}</span>}
          <span className="size caption number">{formatSize(size)}</span>
        </Link>
      </li>
    );
  }

  const cells = list.getVirtualItems().flatMap((row) => {
    const first = row.index * lanes;
    return items.slice(first, first + lanes).map((item, lane) => cell(item, first + lane, row));
  });
  return (
    <div ref={measure} className="pane">
      <div ref={box} className="scroll">
        <ul
          className={`folder-items ${isGrid ? "grid" : ""}`}
          aria-label="Contents"
          style={{ height: list.getTotalSize() }}
        >
          {cells}
        </ul>
      </div>
    </div>
  );
}
