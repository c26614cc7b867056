// Samples the memory of a page, of its workers and of the whole browser.
import { execFile } from "node:child_process";
import { setTimeout } from "node:timers/promises";
import { promisify } from "node:util";
import type { Browser, CDPSession, Page } from "playwright";
import { sumOf } from "../../collections/collections.ts";

const SAMPLE_EVERY_MS = 200;

export interface Peaks {
  /** The script and DOM heaps and the buffers of the page and all its workers, garbage included. */
  heapBytes: number;
  /** How far the resident memory of all the browser's processes rose. This takes in Blobs. Absent on Windows. */
  browserBytes?: number;
}

interface HeapUsage {
  usedSize: number;
  embedderHeapUsedSize: number;
  backingStorageSize: number;
}

export async function weighPage<T>(page: Page, act: () => Promise<T>): Promise<Peaks & { result: T }> {
  const session = await (page.context().browser() as Browser).newBrowserCDPSession();
  const heapOfTargets = heapReader(session);
  const before = await residentBytes(session);
  let [heapBytes, resident] = [0, before];

  const acting = act();
  const ended = acting.then(
    () => true,
    () => true,
  );
  for (let isLast = false; !isLast;) {
    isLast = await Promise.race([ended, setTimeout(SAMPLE_EVERY_MS, false)]);
    heapBytes = Math.max(heapBytes, await heapOfTargets());
    resident = Math.max(resident, await residentBytes(session));
  }
  return { result: await acting, heapBytes, browserBytes: before > 0 ? resident - before : undefined };
}

/** Playwright gives no session on a worker, so the questions go through the browser's. */
function heapReader(browser: CDPSession): () => Promise<number> {
  const sessions = new Map<string, string>();
  const waiting = new Map<string, (usage?: HeapUsage) => void>();
  browser.on("Target.receivedMessageFromTarget", ({ sessionId, message }) => {
    const answer = JSON.parse(message) as { id?: number; result?: HeapUsage };
    if (answer.id) waiting.get(sessionId)?.(answer.result);
  });
  browser.on("Target.detachedFromTarget", ({ sessionId }) => waiting.get(sessionId)?.());

  async function heapOf(targetId: string): Promise<number> {
    const sessionId =
      sessions.get(targetId) ?? (await browser.send("Target.attachToTarget", { targetId })).sessionId;
    sessions.set(targetId, sessionId);
    const answer = new Promise<HeapUsage | undefined>((resolve) => waiting.set(sessionId, resolve));
    const message = JSON.stringify({ id: 1, method: "Runtime.getHeapUsage" });
    await browser.send("Target.sendMessageToTarget", { sessionId, message });
    const usage = await answer;
    return usage ? usage.usedSize + usage.embedderHeapUsedSize + usage.backingStorageSize : 0;
  }

  return async () => {
    const { targetInfos } = await browser.send("Target.getTargets");
    const ours = targetInfos.filter(({ type }) => type === "page" || type === "worker");
    if (!ours.some(({ type }) => type === "worker")) throw new Error("the app's worker cannot be seen");
    return sumOf(await Promise.all(ours.map(({ targetId }) => heapOf(targetId))), (bytes) => bytes);
  };
}

async function residentBytes(browser: CDPSession): Promise<number> {
  if (process.platform === "win32") return 0;
  const { processInfo } = await browser.send("SystemInfo.getProcessInfo");
  const ids = processInfo.map(({ id }) => id).join(",");
  const { stdout } = await promisify(execFile)("ps", ["-o", "rss=", "-p", ids]);
  return 1024 * sumOf(stdout.trim().split(/\s+/), Number);
}
