// Every read costs a round trip, to the browser's process or to a server, and many together cost just one.
import { release } from "../bytes/release.ts";
import type { Bytes } from "../bytes/source.ts";
import { sumOf } from "../collections/collections.ts";

/** Those that are asked for while this many groups are under way form the next group. */
const GROUPS_AT_ONCE = 3;
const MAX_GROUP_FILES = 128;
const MAX_GROUP_BYTES = 2 * 1024 * 1024;

/**
 * Gives a function that reads a small part, together with any others that are asked for at about the same time.
 * It keeps the part's bytes from `start` up to `end`.
 */
export function gatherReads<Part extends { size: number }>(
  readOne: (part: Part) => Promise<Bytes>,
  readJoined: (parts: Part[]) => Promise<Bytes>,
  maxParts = MAX_GROUP_FILES,
): (part: Part, start?: number, end?: number) => Promise<Bytes> {
  const waiting: {
    part: Part;
    start: number;
    end: number;
    settle: (bytes: Bytes | Promise<Bytes>) => void;
  }[] = [];
  let groupsUnderWay = 0;

  function startGroups(): void {
    while (waiting.length > 0 && groupsUnderWay < GROUPS_AT_ONCE) {
      let size = 0;
      const tooMany = waiting.findIndex(
        ({ part }, count) => (size += part.size) > MAX_GROUP_BYTES || count === maxParts,
      );
      groupsUnderWay++;
      void readGroup(waiting.splice(0, tooMany < 0 ? Infinity : Math.max(tooMany, 1))).finally(() => {
        groupsUnderWay--;
        startGroups();
      });
    }
  }

  async function readGroup(group: typeof waiting): Promise<void> {
    const parts = group.map(({ part }) => part);
    const size = sumOf(parts, (part) => part.size);
    const whole = parts.length > 1 ? await readJoined(parts).catch(() => undefined) : undefined;
    let offset = 0;
    const reads = group.map(({ part, start, end, settle }) => {
      // One file that fails takes its group with it, so each is then asked by itself.
      const read =
        whole?.length === size
          ? Promise.resolve(whole.slice(offset + start, offset + end))
          : readAlone(part, start, end);
      offset += part.size;
      settle(read);
      return read;
    });
    release(whole);
    // Or reads that are asked for one after another would never find a group under way.
    await Promise.allSettled(reads);
  }

  async function readAlone(part: Part, start: number, end: number): Promise<Bytes> {
    const whole = await readOne(part);
    if (end - start === part.size) return whole;
    const kept = whole.slice(start, end);
    release(whole);
    return kept;
  }

  return (part, start = 0, end = part.size) =>
    new Promise((settle) => {
      if (waiting.push({ part, start, end, settle }) === 1) queueMicrotask(startGroups);
    });
}
