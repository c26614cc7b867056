// Every read of a File costs a round trip to the browser's process, and a Blob made of many costs just one.
import { release } from "../bytes/release.ts";
import { blobSource, type Bytes } from "../bytes/source.ts";
import { sumOf } from "../collections/collections.ts";

/** Those that are asked for while this many groups are under way form the next group. */
const GROUPS_AT_ONCE = 3;
const MAX_GROUP_FILES = 128;
const MAX_GROUP_BYTES = 2 * 1024 * 1024;

interface Request {
  part: Blob;
  settle(bytes: Bytes | Promise<Bytes>): void;
}

const waiting: Request[] = [];
let groupsUnderWay = 0;

/** Reads a small Blob, together with any others that are asked for at about the same time. */
export function readGathered(part: Blob): Promise<Bytes> {
  return new Promise((settle) => {
    if (waiting.push({ part, settle }) === 1) queueMicrotask(startGroups);
  });
}

function startGroups(): void {
  while (waiting.length > 0 && groupsUnderWay < GROUPS_AT_ONCE) {
    let size = 0;
    const tooMany = waiting.findIndex(
      ({ part }, count) => (size += part.size) > MAX_GROUP_BYTES || count === MAX_GROUP_FILES,
    );
    groupsUnderWay++;
    void readGroup(waiting.splice(0, tooMany < 0 ? Infinity : Math.max(tooMany, 1))).finally(() => {
      groupsUnderWay--;
      startGroups();
    });
  }
}

async function readGroup(group: Request[]): Promise<void> {
  const parts = group.map(({ part }) => part);
  const size = sumOf(parts, (part) => part.size);
  const whole = parts.length > 1 ? await readWhole(new Blob(parts)).catch(() => undefined) : undefined;
  let offset = 0;
  for (const request of group) {
    const { part } = request;
    // One file that fails takes its group with it, so each is then asked by itself.
    request.settle(whole?.length === size ? whole.slice(offset, (offset += part.size)) : readWhole(part));
  }
  release(whole);
}

function readWhole(blob: Blob): Promise<Bytes> {
  return blobSource(blob).read(0, blob.size);
}
