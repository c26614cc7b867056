// A fix that changes gameplay is optional: it is made only where the user has chosen it by its name.
import { HpiError } from "../../bytes/error.ts";
import { foldCase } from "../../bytes/letter-case.ts";
import { distinct, getOrCreate } from "../../collections/collections.ts";
import type { Copy } from "../../layering/source.ts";
import { listOf } from "../../wording/format.ts";

export interface OptionalFix {
  name: string;
  isChosen: boolean;
  /** A sentence for each change. */
  changes: string[];
}

/** The file's path. A misspelt key has one fix for its whole archive, as it has one finding: "mod.ufo:rnage". */
export function optionalFixName({ source, file }: Copy, key?: string): string {
  return key === undefined ? file.path : `${source.name}:${foldCase(key)}`;
}

/** A name that is mistyped must not pass for a fix that was made. */
export function requireOptionalFixes(
  names: readonly string[],
  findings: readonly { optionalFix?: string }[],
  offered: readonly OptionalFix[],
): void {
  const known = [
    ...findings.flatMap(({ optionalFix }) => optionalFix ?? []),
    ...offered.map(({ name }) => name),
  ];
  const unknown = names.find((name) => !known.some((each) => plain(each) === plain(name)));
  if (unknown === undefined) return;
  const hint =
    known.length > 0 ? `choose ${listOf(distinct(known), 8, "or")}` : "no fix here changes gameplay";
  throw new HpiError("bad-option", `there is no fix named "${unknown}"; ${hint}`);
}

function plain(name: string): string {
  return foldCase(name).replaceAll("\\", "/");
}

/** Gathers the optional fixes that come up while a fix is planned. */
export class OptionalFixes {
  private readonly changes = new Map<string, Set<string>>();
  private readonly chosen: Set<string>;

  constructor(chosen: readonly string[]) {
    this.chosen = new Set(chosen.map(plain));
  }

  /** Gives whether the change is to be made. */
  offer(name: string, change: string): boolean {
    getOrCreate(this.changes, name, () => new Set()).add(change);
    return this.chosen.has(plain(name));
  }

  list(): OptionalFix[] {
    return Array.from(this.changes, ([name, changes]) => ({
      name,
      isChosen: this.chosen.has(plain(name)),
      changes: [...changes],
    }));
  }
}
