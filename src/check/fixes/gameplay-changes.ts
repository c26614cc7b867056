// Whether a fix would change a value that the game uses now. Bringing back what does not load at all is no such change.
import { foldCase } from "../../bytes/letter-case.ts";
import { extensionOf } from "../../bytes/paths.ts";
import { distinct } from "../../collections/collections.ts";
import { sectionContents, type TdfDocument } from "../../formats/tdf/tdf-document.ts";
import { excerpt } from "../../formats/tdf/tdf-problems.ts";
import { parseTdfAsGame } from "../../formats/tdf/tdf.ts";
import { changedInGame, describeDefinitionChange } from "../../game/changes.ts";
import type { Definition, DefinitionFile } from "../../game/definitions.ts";
import type { TextFile } from "../../game/documents.ts";
import { fieldInfoOf, fieldsOf, locateField, numberOf } from "../../game/field-values.ts";
import type { LoadedGame } from "../../game/loaded-game.ts";
import type { Copy } from "../../layering/source.ts";
import { listOf } from "../../wording/format.ts";

/** They only name a thing, or let it load. */
const LABEL_KEYS = /^(id|copyright|version|(?!object|file|seq)[a-z]*(name|description))$/;

/** A clause for each key that the game reads otherwise. */
function changedValues(before: Definition, after: Definition): string[] {
  const { kind } = before;
  return distinct([...fieldsOf(before).keys(), ...fieldsOf(after).keys()]).flatMap((key) => {
    const info = fieldInfoOf(kind, key);
    if (!info?.isRead || LABEL_KEYS.test(key)) return [];
    const [old, now] = [before, after].map((each) =>
      info.type === "text" ? (locateField(each, key).field?.value ?? "") : String(numberOf(each, key)),
    );
    const show = (value: string): string => excerpt(value) || "nothing";
    return foldCase(old) === foldCase(now)
      ? []
      : `${key.includes(".") ? key : info.key} from ${show(old)} to ${show(now)}`;
  });
}

/** A sentence on what a file's corrected syntax changes, such as a key that a missing ";" had swallowed. */
export function gameplayChangeOfRepair(
  { inUse, tables }: LoadedGame,
  file: TextFile | DefinitionFile,
  repaired: Uint8Array,
): string | undefined {
  const { copy, document } = file;
  // The game exits on it, so nothing plays that could change.
  if (document.problems.some(({ severity }) => severity === "fatal")) return undefined;
  const after = parseTdfAsGame(repaired);
  if (!("definitions" in file)) {
    const isPlayed = copy === tables.get("moveinfo.tdf")?.copy || extensionOf(copy.file.path) === "ota";
    const contentsOf = ({ sections }: TdfDocument): string[] => sections.map((each) => sectionContents(each));
    const kept = new Set(contentsOf(after));
    return isPlayed && contentsOf(document).some((contents) => !kept.has(contents))
      ? "The game then reads keys that it skips now."
      : undefined;
  }
  // A repair keeps every line where it is.
  const placeOf = ({ line, name }: Definition["section"]): string => `${line} ${name}`;
  const sections = new Map(after.sections.toReversed().map((section) => [placeOf(section), section]));
  const changes = file.definitions.flatMap((before) => {
    const section = sections.get(placeOf(before.section));
    if (!section || inUse.get(before.key)?.section !== before.section) return [];
    return changedValues(before, { ...before, section }).map((change) => `${before.name}'s ${change}`);
  });
  return changes.length > 0 ? `That changes ${listOf(changes)}.` : undefined;
}

/** Another section of a name comes into use, and has other values. */
export interface Takeover {
  /** The files that may have brought it about. */
  causes: Copy[];
  change: string;
}

/** A fix causes one by giving a weapon another ID, or by having a file listed earlier. */
export function takeovers(before: LoadedGame, after: LoadedGame): Takeover[] {
  return changedInGame(before, after).flatMap(({ kind, name, before: old, after: now }) => {
    const { key } = (now ?? old) as Definition;
    const [was, is] = [before.inUse.get(key), after.inUse.get(key)];
    const changes = was && is && !isSameSection(before, was, after, is) ? changedValues(was, is) : [];
    if (!was || !is || changes.length === 0) return [];
    const rivals = kind === "weapon" ? before.weapons.byId.get(numberOf(is, "ID")) : undefined;
    return {
      causes: [is, was, ...(rivals ?? [])].map(({ copy }) => copy),
      change: `${describeDefinitionChange({ kind, name, before: was, after: is })} That changes ${listOf(changes)}.`,
    };
  });
}

/** In a file of the same path, and as many sections of its name come before it. */
function isSameSection(before: LoadedGame, was: Definition, after: LoadedGame, is: Definition): boolean {
  function turnOf({ definitions }: LoadedGame, { key, copy, section }: Definition): number {
    const { winner, ignored = [] } = definitions.byName.get(key) ?? {};
    return [winner, ...ignored.filter(({ why }) => why === "later")].filter(
      (each) => each?.copy === copy && each.section.start < section.start,
    ).length;
  }
  return (
    foldCase(was.copy.file.path) === foldCase(is.copy.file.path) && turnOf(before, was) === turnOf(after, is)
  );
}
