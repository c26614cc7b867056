// Clocks that run inside the page, so that the time taken to drive the browser is no part of any figure.
import type { Page } from "playwright";

export const PATIENCE_MS = 60_000;

/** An element with this text in it, or with this text and no more. */
export interface Sight {
  selector: string;
  text?: string;
  isWhole?: boolean;
}

interface Timing {
  /** Absent for the start of the page. */
  input?: "drop" | "click" | "keydown";
  sights: Sight[];
  patience: number;
}

/** Runs in the page. It does not poll, which would have the browser draw frames that the app has not asked for. */
function startClock({ input, sights, patience }: Timing): void {
  const isSeen = ({ selector, text = "", isWhole }: Sight): boolean =>
    [...document.querySelectorAll(selector)].some(({ textContent }) =>
      isWhole ? textContent === text : textContent.includes(text),
    );
  if (sights.every(isSeen)) throw new Error(`${JSON.stringify(sights)} is on screen already`);

  const elapsed = new Promise<number>((resolve, reject) => {
    let start = input ? NaN : 0;
    if (input) addEventListener(input, ({ timeStamp }) => (start = timeStamp), { capture: true, once: true });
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
  Object.assign(globalThis, { elapsed });
}

function readClock(page: Page): Promise<number> {
  return page.evaluate<number>("globalThis.elapsed");
}

/** From the input event that `act` causes, until a frame with all the sights has been drawn. */
export async function timeInPage(
  page: Page,
  input: NonNullable<Timing["input"]>,
  sights: Sight[],
  act: () => Promise<unknown>,
): Promise<number> {
  await page.evaluate(startClock, { input, sights, patience: PATIENCE_MS });
  await act();
  const ms = await readClock(page);
  if (Number.isNaN(ms)) throw new Error(`the page got no ${input} event`);
  return ms;
}

/** The same from going to an address. */
export async function timeLoading(page: Page, address: string, sights: Sight[]): Promise<number> {
  await page.addInitScript(startClock, { sights, patience: PATIENCE_MS });
  await page.goto(address);
  return readClock(page);
}
