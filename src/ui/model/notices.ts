import { HpiError, messageOf } from "../../bytes/error.ts";
import { baseName } from "../../bytes/paths.ts";
import { isCancellation } from "../bridge/client.ts";
import { getState, setState, useStore, type Drop, type Notice } from "./store.ts";

const INFO_LASTS_MS = 12_000;
const OFFER_LASTS_MS = 40_000;

let lastId = 0;

/** Plain news fades by itself. The rest stays until it is dismissed or its cause has gone. */
export function notify(notice: Omit<Notice, "id">): void {
  const id = ++lastId;
  const isOutdated = ({ topic, text, tone, details = [] }: Notice): boolean =>
    (text === notice.text && details.join() === (notice.details ?? []).join()) ||
    (tone !== "error" && topic !== undefined && topic === notice.topic);
  setState(({ notices }) => ({ notices: [...notices.filter((old) => !isOutdated(old)), { ...notice, id }] }));
  if (notice.tone === "info") setTimeout(() => dismiss(id), notice.actions ? OFFER_LASTS_MS : INFO_LASTS_MS);
}

function keepOnly(isKept: (notice: Notice) => boolean): void {
  const { notices } = getState();
  const kept = notices.filter(isKept);
  if (kept.length < notices.length) setState({ notices: kept });
}

useStore.subscribe((state) => keepOnly(({ holds }) => holds?.(state) ?? true));

export function dismiss(id: number): void {
  keepOnly((notice) => notice.id !== id);
}

/** For when what went wrong has now worked. */
export function dismissTopic(topic: string): void {
  keepOnly((notice) => notice.topic !== topic);
}

/** Holds until what is open now is replaced or reloaded, or a file of this name is dropped again. */
export function whileOpen(name?: string): Notice["holds"] {
  const { drops } = getState();
  let seen = drops;
  return ({ drops: now }) => {
    if (now === seen) return true;
    seen = now;
    const isRedrop = (drop: Drop): boolean =>
      !drops.includes(drop) && drop.files.some(({ path }) => baseName(path) === name);
    return drops.length > 0 && drops.every((drop) => now.includes(drop)) && !now.some(isRedrop);
  };
}

export function notifyOfError(error: unknown, topic?: string): void {
  if (isCancellation(error)) return;
  const name = error instanceof HpiError ? (error.source ?? error.path) : undefined;
  notify({ tone: "error", text: messageOf(error), topic, holds: whileOpen(name && baseName(name)) });
}
