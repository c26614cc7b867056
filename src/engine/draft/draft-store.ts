import { applyEvent, changeBetween, NO_DRAFT, type DraftEvent } from "../../draft/draft-history.ts";
import type { Draft } from "../../draft/draft.ts";

/** Holds the workspace's draft. Changes take turns, and each leaves an event for whoever keeps a copy. */
export class DraftStore {
  history = NO_DRAFT;
  /** Settles when no change is under way. */
  pending?: Promise<unknown>;
  private events: DraftEvent[] = [];

  /** One undo step. The next draft is worked out in its turn, from the draft as it is then. */
  change(next: (draft?: Draft) => Promise<Draft | undefined>, group?: string): Promise<void> {
    return this.inTurn(async () => {
      const { draft } = this.history;
      return changeBetween(draft, await next(draft), group);
    });
  }

  step(kind: "undo" | "redo"): Promise<void> {
    return this.inTurn(() => Promise.resolve({ kind }));
  }

  takeEvents(): DraftEvent[] {
    return this.events.splice(0);
  }

  private inTurn(makeEvent: () => Promise<DraftEvent | undefined>): Promise<void> {
    const done = Promise.resolve(this.pending).then(async () => {
      const event = await makeEvent();
      if (!event) return;
      this.history = applyEvent(this.history, event);
      this.events.push(event);
    });
    const pending: Promise<unknown> = done
      .catch(() => undefined)
      .then(() => this.pending === pending && (this.pending = undefined));
    this.pending = pending;
    return done;
  }
}
