import { useState, type ReactElement } from "react";
import { formatNumber } from "../../wording/format.ts";

export const STEP = 150;

/** `label` says what is left, where that is more than a number. */
export function MoreButton({
  left,
  label,
  onClick,
}: {
  left: number;
  label?: string;
  onClick: () => void;
}): ReactElement | null {
  if (left <= 0) return null;
  return (
    <button type="button" className="button small more" onClick={onClick}>
      {label ?? `Show more (${formatNumber(left)} left)`}
    </button>
  );
}

/** The first of a list that may be thousands long, and a button for more. */
export function useCapped<T>(all: readonly T[]): [shown: T[], more: ReactElement] {
  const [count, setCount] = useState(STEP);
  return [
    all.slice(0, count),
    <MoreButton key="more" left={all.length - count} onClick={() => setCount(count * 2)} />,
  ];
}
