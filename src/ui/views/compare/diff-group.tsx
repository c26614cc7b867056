import type { ReactElement, ReactNode } from "react";
import type { CappedList } from "../../../engine/views.ts";
import { formatNumber } from "../../../wording/format.ts";
import { MoreButton } from "../../controls/lists.tsx";

interface Props<T> {
  title: string;
  list: CappedList<T>;
  startsClosed?: boolean;
  onMore: () => void;
  /** Gives an item's <li>. */
  children: (item: T) => ReactElement;
}

export function DiffGroup<T>({
  title,
  list: { items, total },
  startsClosed,
  onMore,
  children,
}: Props<T>): ReactNode {
  if (total === 0) return null;
  return (
    <details open={!startsClosed}>
      <summary className="heading">{`${title} · ${formatNumber(total)}`}</summary>
      <ul aria-label={title}>{items.map((item) => children(item))}</ul>
      <MoreButton left={total - items.length} onClick={onMore} />
    </details>
  );
}
