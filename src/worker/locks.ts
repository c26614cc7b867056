/** Takes a Web Lock and never lets go: the browser frees it when this worker ends. */
export function holdLock(name: string): Promise<void> {
  return new Promise((onHeld, onRefused) => {
    navigator.locks
      .request(name, () => {
        onHeld();
        return new Promise<never>(() => undefined);
      })
      .catch(onRefused);
  });
}

/**
 * A worker that is killed raises no event, but a lock that it held comes free. Settles once the worker has
 * answered, even on plain http, which has no locks.
 */
export function watchLock(holdInWorker: typeof holdLock, onDeath: () => void): Promise<void> {
  const name = `thread-${Math.random()}`;
  return holdInWorker(name).then(
    () => void navigator.locks.request(name, onDeath),
    () => undefined,
  );
}
