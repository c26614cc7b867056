import { useVirtualizer } from "@tanstack/react-virtual";
import { Folder } from "lucide-react";
import { useRef, useState, type ReactElement } from "react";
import { showControls } from "../../../../wording/escape.ts";
import { FileIcon } from "../../../controls/file-icon.tsx";
import { Link } from "../../../controls/link.tsx";
import { Pending } from "../../../controls/placeholders.tsx";
import { useSize } from "../../../controls/use-size.ts";
import { revealInFilter } from "../../../model/navigation.ts";
import { Thumbnail } from "../../../controls/art/thumbnail.tsx";
import { useFolderItems, type Item, type ShownFolder } from "./use-folder-items.ts";

const TILE = { width: 116, height: 142, picture: 96 };
const LINE_HEIGHT = 28;

interface Props {
  folder: ShownFolder;
  isGrid: boolean;
}

/** Only the rows on screen are in the page. */
export function FolderItems({ folder, isGrid }: Props): ReactElement {
  const [measure, { width }] = useSize();
  const box = useRef<HTMLDivElement>(null);
  const [total, setTotal] = useState(0);
  const columns = isGrid ? Math.max(Math.floor((width - 20) / TILE.width), 1) : 1;
  // eslint-disable-next-line react-hooks/incompatible-library -- the React compiler is not in use
  const list = useVirtualizer({
    count: Math.ceil(total / columns),
    getScrollElement: () => box.current,
    estimateSize: () => (isGrid ? TILE.height : LINE_HEIGHT),
    paddingStart: isGrid ? 8 : 0,
  });
  const rows = list.getVirtualItems();
  const [first, end] = [(rows.at(0)?.index ?? 0) * columns, ((rows.at(-1)?.index ?? 0) + 1) * columns];
  const { count = 0, at, error } = useFolderItems(folder, first, end - 1);
  if (count !== total) setTotal(count);

  return (
    <div ref={measure} className="pane">
      {error && <Pending error={error} />}
      <div ref={box} className="scroll">
        <ul
          className={isGrid ? "folder-items grid" : "folder-items"}
          aria-label="Contents"
          style={{ height: list.getTotalSize() }}
        >
          {rows.flatMap(({ index: row, start, size }) =>
            Array.from({ length: columns }, (_, column) => {
              const index = row * columns + column;
              const item = at(index);
              const place = { left: `${(column * 100) / columns}%`, width: `${100 / columns}%` };
              return (
                item && (
                  <li
                    key={item.key}
                    aria-posinset={index + 1}
                    aria-setsize={count}
                    style={{ ...place, top: start, height: size }}
                  >
                    <ItemLink item={item} isTile={isGrid} filter={folder.filter} />
                  </li>
                )
              );
            }),
          )}
        </ul>
      </div>
    </div>
  );
}

function ItemLink({
  item,
  isTile,
  filter,
}: {
  item: Item;
  isTile: boolean;
  filter: ShownFolder["filter"];
}): ReactElement {
  const { path, name, size, origin, copy } = item;
  const icon = copy ? <FileIcon path={name} /> : <Folder className="file-icon accent" />;
  return (
    <Link
      className="plain"
      title={`${name} · ${size} · ${origin}`}
      onClick={() => revealInFilter(path, filter)}
    >
      {!isTile ? (
        icon
      ) : copy ? (
        <Thumbnail copy={copy} side={TILE.picture}>
          {icon}
        </Thumbnail>
      ) : (
        <span className="thumbnail" style={{ width: TILE.picture, height: TILE.picture }}>
          {icon}
        </span>
      )}
      <span className="name clip">{showControls(name)}</span>
      {!isTile && <span className="source muted clip">{origin}</span>}
      <span className="size muted number">{size}</span>
    </Link>
  );
}
