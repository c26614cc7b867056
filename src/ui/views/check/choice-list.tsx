import type { KeyboardEvent, ReactElement, ReactNode } from "react";

const STEPS: Record<string, number> = { ArrowDown: 1, ArrowUp: -1, Enter: 0, " ": 0 };

/** The arrow keys run on into the other lists that scroll with this one. */
function step(event: KeyboardEvent<HTMLElement>): void {
  if (!(event.key in STEPS)) return;
  event.preventDefault();
  const rows = [
    ...(event.currentTarget.closest(".scroll")?.querySelectorAll<HTMLElement>("[role=option]") ?? []),
  ];
  const next = rows[rows.indexOf(event.target as HTMLElement) + STEPS[event.key]] as HTMLElement | undefined;
  next?.focus();
  next?.click();
}

interface Props<T> {
  label: string;
  items: readonly T[];
  /** -1 for none. */
  chosenIndex: number;
  onChoose: (item: T) => void;
  children: (item: T) => ReactNode;
}

/** Rows of which one is chosen, as a single stop for the Tab key. */
export function ChoiceList<T>({
  label,
  items,
  chosenIndex,
  onChoose,
  children: rowOf,
}: Props<T>): ReactElement {
  const tabStop = chosenIndex in items ? chosenIndex : 0;
  return (
    <ul role="listbox" aria-label={label} className="choices" onKeyDown={step}>
      {items.map((item, index) => (
        <li
          key={index}
          role="option"
          aria-selected={index === chosenIndex}
          tabIndex={index === tabStop ? 0 : -1}
          onClick={() => onChoose(item)}
        >
          {rowOf(item)}
        </li>
      ))}
    </ul>
  );
}
