const UNITS = ["KB", "MB", "GB", "TB"];

/** A whole number with thousands separators. */
export function formatNumber(value: number): string {
  // Intl costs a command 20 ms to start.
  return String(value).replace(/\B(?=(\d{3})+$)/g, ",");
}

/** "1 file", "2,579 files". */
export function countOf(count: number, singular: string, plural = `${singular}s`): string {
  return `${formatNumber(count)} ${count === 1 ? singular : plural}`;
}

/** In steps of 1,024, as Windows shows sizes. */
export function formatSize(bytes: number): string {
  if (bytes < 1024) return `${bytes} B`;
  const step = Math.min(Math.floor(Math.log2(bytes) / 10), UNITS.length);
  const value = bytes / 1024 ** step;
  return `${value.toFixed(value < 100 ? 1 : 0)} ${UNITS[step - 1]}`;
}

/** A size and the limit that it is over, in bytes where they would round to the same. */
export function formatExcess(size: number, limit: number): [size: string, limit: string] {
  const format =
    formatSize(size) === formatSize(limit) ? (bytes: number) => countOf(bytes, "byte") : formatSize;
  return [format(size), format(limit)];
}

export function capitalize(text: string): string {
  return text.charAt(0).toUpperCase() + text.slice(1);
}

/** "a", "a and b", "a, b, c and 4 more". */
export function listOf(names: readonly string[], max = 3, conjunction = "and"): string {
  const shown =
    names.length > max + 1 ? [...names.slice(0, max), `${formatNumber(names.length - max)} more`] : names;
  return shown.length < 2
    ? shown.join("")
    : `${shown.slice(0, -1).join(", ")} ${conjunction} ${shown[shown.length - 1]}`;
}
