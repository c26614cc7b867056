import { shallow } from "zustand/vanilla/shallow";
import { HpiError, messageOf } from "../../bytes/error.ts";
import { baseName } from "../../bytes/paths.ts";
import { isCancellation } from "../bridge/client.ts";
import { nextId, type Drop } from "./folder.ts";
import type { PageModel } from "./page-model.ts";
import type { Message, State } from "./state.ts";

const INFO_LASTS_MS = 12_000;
const OFFER_LASTS_MS = 40_000;

export type NewMessage = Omit<Message, "id">;
export type Holds = (state: State) => boolean;

/** Plain news fades by itself. The rest stays until it is dismissed or its cause has gone. */
export function notify(model: PageModel, message: NewMessage): void {
  const [id, { visit }] = [nextId(), model.folder];
  const holds: Holds = (state) =>
    (message.outlastsFolder === true || state.folder.visit === visit) && message.holds?.(state) !== false;
  const isReplaced = ({ topic, text, tone, details }: Message): boolean =>
    (text === message.text && shallow(details, message.details)) ||
    (tone !== "error" && topic !== undefined && topic === message.topic);
  const others = model.state.messages.filter((old) => !isReplaced(old));
  model.set({ messages: [...others, { ...message, id, holds }] });
  if (message.tone === "info")
    setTimeout(() => dismiss(model, id), message.actions ? OFFER_LASTS_MS : INFO_LASTS_MS);
}

function keepOnly(model: PageModel, isKept: (message: Message) => boolean): void {
  const messages = model.state.messages.filter(isKept);
  if (messages.length < model.state.messages.length) model.set({ messages });
}

/** By its id, or all on a topic. */
export function dismiss(model: PageModel, which: number | string): void {
  keepOnly(model, ({ id, topic }) => id !== which && topic !== which);
}

export function dropOutdatedMessages(model: PageModel): void {
  model.subscribe((state) => keepOnly(model, ({ holds }) => holds?.(state) !== false));
}

/** Messages that follow from the state. Each comes once with its cause, and goes with it. */
export function notifyWhile(
  model: PageModel,
  messagesOf: (state: State) => (NewMessage & { topic: string })[],
): void {
  let topics: string[] = [];
  model.subscribe((state) => {
    const [before, messages] = [topics, messagesOf(state)];
    topics = messages.map(({ topic }) => topic);
    for (const topic of before) if (!topics.includes(topic)) dismiss(model, topic);
    for (const message of messages)
      if (!before.includes(message.topic) && topics.includes(message.topic))
        notify(model, { ...message, outlastsFolder: true });
  });
}

/** Holds until what is open now is reloaded, or a file of this name is dropped again. */
export function untilReload({ folder: { drops } }: PageModel, name?: string): Holds {
  let seen = drops;
  return ({ folder: { drops: now } }) => {
    if (now === seen) return true;
    seen = now;
    const isRedrop = (drop: Drop): boolean =>
      !drops.includes(drop) && drop.files.some(({ path }) => baseName(path) === name);
    return drops.every((drop) => now.includes(drop)) && !now.some(isRedrop);
  };
}

export function notifyOfError(model: PageModel, error: unknown, more?: Partial<NewMessage>): void {
  if (isCancellation(error)) return;
  const name = error instanceof HpiError ? (error.source ?? error.path) : undefined;
  const holds = untilReload(model, name && baseName(name));
  notify(model, { tone: "error", text: messageOf(error), holds, ...more });
}
