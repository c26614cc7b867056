/** Starts up to `width` tasks at a time and yields their results in order. */
export async function* inOrder<T>(
  tasks: AsyncIterable<() => Promise<T>> | Iterable<() => Promise<T>>,
  width: number,
): AsyncGenerator<T> {
  const running: Promise<T>[] = [];
  for await (const start of tasks) {
    const result = start();
    // A failure surfaces in its turn; until then it must not count as unhandled.
    result.catch(() => undefined);
    running.push(result);
    if (running.length >= width) yield await (running.shift() as Promise<T>);
  }
  for (const result of running) yield await result;
}

/** `Promise.all(items.map(work))` with at most `width` at a time, and none started after a failure. */
export async function mapConcurrently<T, R>(
  items: readonly T[],
  width: number,
  work: (item: T) => Promise<R>,
): Promise<R[]> {
  const results = new Array<R>(items.length);
  let next = 0;
  async function lane(): Promise<void> {
    try {
      while (next < items.length) {
        const index = next++;
        results[index] = await work(items[index]);
      }
    } finally {
      next = items.length;
    }
  }
  await Promise.all(Array.from({ length: Math.min(width, items.length) }, lane));
  return results;
}
