import { useState, type ReactElement } from "react";
import { formatNumber } from "../../wording/format.ts";

export const STEP = 150;

export function MoreButton({ left, onClick }: { left: number; onClick: () => void }): ReactElement | null {
  if (left <= 0) return null;
  return (
    <button type="button" className="button small more" onClick={onClick}>
      Show more ({formatNumber(left)} left)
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
