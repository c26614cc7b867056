import { HpiError } from "../../bytes/error.ts";
import { ASSET_LIMITS } from "../../formats/limits.ts";
import { formatSize } from "../../wording/format.ts";
import { Random } from "./random.ts";
import type { Target } from "./targets.ts";

/** The largest picture. No seed is large enough to justify more. */
const MAX_ARRAY_BYTES = ASSET_LIMITS.picturePixels * 4;
const WATCHED_ARRAYS = ["Uint8Array", "Uint8ClampedArray", "Uint16Array", "Float32Array"] as const;

export type Outcome = { kind: "read" | "refused" } | { kind: "fault"; detail: string };

/** `id` decides the input and all that is done with it, so it is enough to replay a case. */
export async function runCase(target: Target, id: string): Promise<Outcome> {
  const random = new Random(id);
  const bytes = target.mutate(random.pick(target.seeds), random);
  try {
    await target.exercise(bytes, random);
    return { kind: "read" };
  } catch (error) {
    if (error instanceof HpiError && !/\b(undefined|NaN)\b/.test(error.reason)) return { kind: "refused" };
    return { kind: "fault", detail: (error instanceof Error && error.stack) || String(error) };
  }
}

/** Makes a huge typed array throw. The system hands out untouched pages for free, so memory use would not show it. */
export function forbidHugeArrays(): void {
  for (const name of WATCHED_ARRAYS) {
    const watched: object = new Proxy(globalThis[name], {
      construct(original, values: unknown[], subclass) {
        const size = typeof values[0] === "number" ? values[0] * original.BYTES_PER_ELEMENT : 0;
        if (size > MAX_ARRAY_BYTES) throw new Error(`a ${name} of ${formatSize(size)} was asked for`);
        return Reflect.construct(original, values, subclass === watched ? original : subclass) as object;
      },
    });
    Object.assign(globalThis, { [name]: watched });
  }
}
