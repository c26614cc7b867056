// Clocks that run inside the page, so that the time taken to drive the browser is no part of any figure.
import type { Page } from "playwright";

const PATIENCE_MS = 120_000;

/** An element with this text in it, or with this text and no more. */
export interface Sight {
  selector: string;
  text?: string;
  isWhole?: boolean;
}

/** From the input event that `act` causes, until a frame with all the sights has been drawn. */
export async function timeInPage(
  page: Page,
  input: "drop" | "click" | "keydown",
  sights: Sight[],
  act: () => Promise<unknown>,
): Promise<number> {
  const watch = await page.evaluateHandle(
    ({ input, sights, patience }) => {
      const isSeen = ({ selector, text = "", isWhole }: Sight): boolean =>
        [...document.querySelectorAll(selector)].some(({ textContent }) =>
          isWhole ? textContent === text : textContent.includes(text),
        );
      if (sights.every(isSeen)) throw new Error(`${JSON.stringify(sights)} is on screen already`);

      const elapsed = new Promise<number>((resolve, reject) => {
        let start = NaN;
        addEventListener(input, ({ timeStamp }) => (start = timeStamp), { capture: true, once: true });
        const observer = new MutationObserver(() => {
          if (!sights.every(isSeen)) return;
          observer.disconnect();
          requestAnimationFrame(() => setTimeout(() => resolve(performance.now() - start)));
        });
        observer.observe(document, { subtree: true, childList: true, attributes: true, characterData: true });
        setTimeout(
          () => reject(new Error(`${JSON.stringify(sights)} never showed in: ${document.body.innerText}`)),
          patience,
        );
      });
      return { elapsed };
    },
    { input, sights, patience: PATIENCE_MS },
  );
  await act();
  const ms = await watch.evaluate(({ elapsed }) => elapsed);
  if (Number.isNaN(ms)) throw new Error(`the page got no ${input} event`);
  return ms;
}

export interface Watched<T> {
  result: T;
  /** Browsers report no task shorter than 50 ms, so this is 0 where there was none. */
  longestTask: number;
  /** How many different readings a progress bar or its label showed. */
  progressSteps: number;
}

/** What the page's main thread went through during `act`. */
export async function watchPage<T>(page: Page, act: () => Promise<T>): Promise<Watched<T>> {
  const watch = await page.evaluateHandle(() => {
    const durations = [0];
    const note = (tasks: PerformanceEntryList): number =>
      durations.push(...tasks.map((task) => task.duration));
    const tasks = new PerformanceObserver((list) => note(list.getEntries()));
    tasks.observe({ type: "longtask" });

    const readings = new Set<string>();
    const timer = setInterval(() => {
      for (const bar of document.querySelectorAll("progress"))
        readings.add(`${bar.value} ${bar.parentElement?.textContent ?? ""}`);
    }, 50);
    return () => {
      clearInterval(timer);
      note(tasks.takeRecords());
      tasks.disconnect();
      return { longestTask: Math.max(...durations), progressSteps: readings.size };
    };
  });
  const result = await act();
  return { result, ...(await watch.evaluate((stop) => stop())) };
}
