import { messageOf } from "../../bytes/error.ts";
import { isCancellation } from "../bridge/client.ts";
import { setState, type Notice } from "./store.ts";

const MOST_NOTICES = 4;
const INFO_LASTS_MS = 12_000;
const OFFER_LASTS_MS = 40_000;

let lastId = 0;

/** Plain news fades by itself; the rest stays until it is dismissed. */
export function notify(notice: Omit<Notice, "id">): void {
  const id = ++lastId;
  const isOutdated = ({ topic, text }: Notice): boolean => (topic ?? text) === (notice.topic ?? notice.text);
  setState(({ notices }) => ({
    notices: [...notices.filter((old) => !isOutdated(old)), { ...notice, id }].slice(-MOST_NOTICES),
  }));
  if (notice.tone === "info") setTimeout(() => dismiss(id), notice.action ? OFFER_LASTS_MS : INFO_LASTS_MS);
}

export function dismiss(id: number): void {
  setState(({ notices }) => ({ notices: notices.filter((notice) => notice.id !== id) }));
}

export function notifyOfError(error: unknown): void {
  if (!isCancellation(error)) notify({ tone: "error", text: messageOf(error) });
}
