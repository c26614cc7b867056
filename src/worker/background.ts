/** About the gap between the calls that one click or key leads to. */
const IDLE_AFTER_MS = 400;
/** So that a long job or a playing animation slows background work, but does not stop it. */
const MAX_WAIT_MS = 1000;
const POLL_MS = 50;

let [callsUnderWay, lastEnd] = [0, -Infinity];

/** For a call that the user is waiting on. */
export async function inForeground<T>(run: () => Promise<T> | T): Promise<T> {
  callsUnderWay++;
  try {
    return await run();
  } finally {
    callsUnderWay--;
    lastEnd = performance.now();
  }
}

/** Background work waits here between its slices. */
export async function untilIdle(): Promise<void> {
  const deadline = performance.now() + MAX_WAIT_MS;
  while ((callsUnderWay > 0 || performance.now() < lastEnd + IDLE_AFTER_MS) && performance.now() < deadline)
    await new Promise((resolve) => setTimeout(resolve, POLL_MS));
}
