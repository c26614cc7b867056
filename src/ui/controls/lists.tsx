// Lists and tables that may be thousands long. They show their first items, and a button for more.
import { Fragment, isValidElement, useState, type ReactElement, type ReactNode } from "react";
import type { CappedList } from "../../engine/views.ts";
import { countOf, formatNumber } from "../../wording/format.ts";
import { Button } from "./buttons.tsx";

export const STEP = 150;

interface MoreProps {
  left: number;
  /** Says what is left, where that is more than a number. */
  label?: string;
  onClick: () => void;
}

export function MoreButton({ left, label, onClick }: MoreProps): ReactNode {
  const text = label ?? `Show more (${formatNumber(left)} left)`;
  return left > 0 && <Button small className="more" data-repeats label={text} onClick={onClick} />;
}

/** Where the worker gave only the first of them, the rest are counted at the end. */
export type Items<T> = readonly T[] | CappedList<T>;

export function asCapped<T>(list: Items<T>): { items: readonly T[]; total: number } {
  return "total" in list ? list : { items: list, total: list.length };
}

export function useCapped<T>(list: Items<T>): [shown: T[], more: ReactNode] {
  const { items, total } = asCapped(list);
  const [count, setCount] = useState(STEP);
  const more =
    count >= items.length && total > items.length ? (
      <p className="more muted">and {countOf(total - items.length, "other")}</p>
    ) : (
      <MoreButton left={items.length - count} onClick={() => setCount(count * 2)} />
    );
  return [items.slice(0, count), more];
}

interface ListProps<T> {
  items: Items<T>;
  heading?: string;
  label?: string;
  className?: string;
  isOrdered?: boolean;
  /** Gives an item's <li>, or its <tr>. It needs a key only if it holds state or the focus. */
  children: (item: T, index: number) => ReactNode;
}

function useRows<T>({ items, children: rowOf }: ListProps<T>): [rows: ReactNode[], more: ReactNode] {
  const [shown, more] = useCapped(items);
  const keyed = (row: ReactNode, index: number): ReactNode => (
    <Fragment key={(isValidElement(row) && row.key) || index}>{row}</Fragment>
  );
  return [shown.map(rowOf).map(keyed), more];
}

/** Nothing where it is empty. */
export function List<T>(props: ListProps<T>): ReactNode {
  const { heading, label = heading, className, isOrdered } = props;
  const [rows, more] = useRows(props);
  const Tag = isOrdered ? "ol" : "ul";
  if (rows.length === 0) return null;
  return (
    <>
      {heading && <h3 className="heading">{heading}</h3>}
      <Tag className={className} aria-label={label}>
        {rows}
      </Tag>
      {more}
    </>
  );
}

/** A column's heading is its text, or its whole <th>. */
export function Table<T>(props: ListProps<T> & { heads: (string | ReactElement)[] }): ReactElement {
  const [rows, more] = useRows(props);
  const heads = props.heads.map((head, index) => (
    <Fragment key={index}>{typeof head === "string" ? <th>{head}</th> : head}</Fragment>
  ));
  return (
    <>
      <table className={`table ${props.className ?? ""}`} aria-label={props.label}>
        <thead>
          <tr>{heads}</tr>
        </thead>
        <tbody>{rows}</tbody>
      </table>
      {more}
    </>
  );
}

interface FactsProps {
  facts: [term: ReactNode, value: ReactNode][];
  className?: string;
}

/** A term with no value is left out. */
export function Facts({ facts, className = "form" }: FactsProps): ReactElement {
  const [shown, more] = useCapped(facts.filter(([, value]) => value !== undefined && value !== false));
  return (
    <>
      <dl className={className}>
        {shown.map(([term, value], index) => (
          <div key={index}>
            <dt>{term}</dt>
            <dd>{value}</dd>
          </div>
        ))}
      </dl>
      {more}
    </>
  );
}
