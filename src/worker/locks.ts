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
