/** The list with an item at its end, or without it. */
export function toggled<T>(list: readonly T[], item: T, isIn: boolean): T[] {
  const others = list.filter((each) => each !== item);
  return isIn ? [...others, item] : others;
}
