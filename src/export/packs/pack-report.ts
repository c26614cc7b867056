import { HpiError } from "../../bytes/error.ts";
import { groupBy } from "../../collections/collections.ts";
import { listOf } from "../../wording/format.ts";
import type { Pack } from "./pack.ts";

/** A sentence for each unit or map that lacks parts in its source too. */
export function describeMissing({ missing }: Pack): string[] {
  return [...groupBy(missing, ({ owner }) => owner)].map(
    ([owner, parts]) =>
      `${owner}: no open file has its ${listOf(
        parts.map(({ role, name }) => `${role} ${name}`),
        5,
      )}.`,
  );
}

export function describeFailures({ failures }: Pick<Pack, "failures">): string[] {
  return failures.map(({ name, reason }) => `${name}: ${reason.replace(/\.$/, "")}.`);
}

/** The pack, if everything that was chosen is in it. */
export function requireWhole<P extends Pack>(pack: P): P {
  if (pack.failures.length > 0)
    throw new HpiError("limit", `Nothing was made. ${describeFailures(pack).join(" ")}`);
  return pack;
}
