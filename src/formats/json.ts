// JSON from outside. A value takes many times its bytes once it is parsed, and a report of a wrong one far more.
import * as z from "zod/mini";
import { ASSET_LIMITS, requireWithin } from "./limits.ts";

const [COMMA, LIST, OBJECT] = new TextEncoder().encode(",[{");

/** Undefined where it is not JSON in UTF-8. */
export function parseJson(bytes: Uint8Array): unknown {
  let [values, lists] = [0, 0];
  for (let at = 0; at < bytes.length; at++) {
    if (bytes[at] === COMMA) values++;
    else if (bytes[at] === LIST || bytes[at] === OBJECT) lists++;
  }
  requireWithin(values, ASSET_LIMITS.jsonValues, "values or more");
  requireWithin(lists, ASSET_LIMITS.jsonLists, "lists and objects");
  try {
    return JSON.parse(new TextDecoder().decode(bytes));
  } catch {
    return undefined;
  }
}

/** Plain checks would not end `requireShape`'s search. */
export function wholeNumber(min: number, max = Number.MAX_SAFE_INTEGER): z.ZodMiniNumberFormat {
  const abort = { abort: true };
  return z.int(abort).check(z.minimum(min, abort), z.maximum(max, abort));
}

/** It stops at the first thing that is wrong, and `fail` gets a clause on that. */
export function requireShape<T>(shape: z.ZodMiniType<T>, json: unknown, fail: (cause: string) => Error): T {
  const context: z.core.ParseContextInternal<z.core.$ZodIssue> = { abortEarly: true };
  const parsed = shape.safeParse(json, context);
  if (parsed.success) return parsed.data;
  throw fail(`${parsed.error.issues[0].path.join(".") || "all of it"} is wrong or missing`);
}
