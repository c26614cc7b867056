import { foldCase } from "../bytes/letter-case.ts";
import { getOrCreate } from "../collections/collections.ts";
import type { Work } from "../formats/hapi/runner.ts";
import {
  fieldValue,
  findField,
  findSection,
  type TdfDocument,
  type TdfSection,
} from "../formats/tdf/tdf-document.ts";
import { cachedAsync } from "../jobs/result-cache.ts";
import type { MountedGame } from "../layering/mount-game.ts";
import type { Profile } from "../layering/profiles.ts";
import type { Copy } from "../layering/source.ts";
import {
  definitionKindOf,
  intendedKindOf,
  isCrusadesFile,
  whyUnlisted,
  type DefinitionKind,
} from "./definition-files.ts";
import { readDocuments, type GameDocument, type TextFile } from "./documents.ts";

export interface Definition {
  kind: DefinitionKind;
  name: string;
  copy: Copy;
  line: number;
  /** For a unit, its [UNITINFO]. */
  section: TdfSection;
  /** Only for a unit of Kingdoms, whose weapons are sections beside its [UNITINFO]. */
  siblings?: TdfSection[];
  /** Only for a unit of Kingdoms' second set, which does not compete with the first. */
  balance?: "crusades";
}

export interface DefinitionFile extends TextFile {
  kind: DefinitionKind;
  definitions: Definition[];
  /** Those that a person would see in it, and the game does not. */
  swallowed: Definition[];
}

export interface IgnoredDefinition extends Definition {
  why: "later" | "hidden" | "unlisted" | "swallowed";
  /** To follow "ignored:". */
  reason: string;
}

/** Every definition of one name. */
export interface NamedDefinitions {
  kind: DefinitionKind;
  /** By `listedName`. */
  name: string;
  winner?: Definition;
  ignored: IgnoredDefinition[];
}

export interface Definitions {
  /** The files that the game reads, in the order that it lists them. */
  listed: DefinitionFile[];
  /** By `definitionKey`. Names that have a winner come first, in the order that the game meets them. */
  byName: Map<string, NamedDefinitions>;
}

export function definitionKey(kind: DefinitionKind, name: string): string {
  return `${kind}:${foldCase(name)}`;
}

/** The name that a definition is listed and looked up under. */
export function listedName({ name, balance }: Pick<Definition, "name" | "balance">): string {
  return balance ? `${name} (Crusades)` : name;
}

/** What the game calls it on screen, or "". */
export function displayNameOf({ kind, section }: Pick<Definition, "kind" | "section">): string {
  return fieldValue(section, kind === "feature" ? "description" : "name") ?? "";
}

export function findDefinition(
  { byName }: Definitions,
  kind: DefinitionKind,
  name: string,
): Definition | undefined {
  return byName.get(definitionKey(kind, name))?.winner;
}

export function winningDefinitions({ byName }: Definitions): Definition[] {
  return [...byName.values()].flatMap(({ winner }) => winner ?? []);
}

/** First files hide each other by path; then the first definition of a name among the listed files wins. */
export const readDefinitions = cachedAsync((game: MountedGame, work: Work) => findDefinitions(game, work));

/** The same for any files, each time anew. */
export async function findDefinitions(
  { files, profile }: Pick<MountedGame, "files" | "profile">,
  work: Work,
): Promise<Definitions> {
  const copies = [...files.byKey.values()].flatMap(({ key, copies }) =>
    intendedKindOf(key, profile) ? copies : [],
  );
  const read = await readDefinitionFiles(files.inListingOrder(copies), profile, work);
  const winsPath = ({ file }: Copy): Copy => files.winner(file.path) as Copy;
  const isListed = ({ copy }: DefinitionFile): boolean =>
    winsPath(copy) === copy && definitionKindOf(copy.file.path, profile) !== undefined;

  const listed = read.filter(isListed);
  const byName = rankDefinitions(listed);
  for (const { document, swallowed } of listed) {
    for (const definition of swallowed) {
      const { line, message } = document.problems.findLast(
        (each) => each.line <= definition.line && each.severity !== "note",
      ) ?? { line: 1, message: "" };
      const reason = `the game does not see it, because of line ${line}: ${message}`;
      entryFor(byName, definition).ignored.push({ ...definition, why: "swallowed", reason });
    }
  }
  for (const { kind, copy, definitions } of read.filter((file) => !isListed(file))) {
    const cause = definitionKindOf(copy.file.path, profile)
      ? { why: "hidden" as const, reason: `its file is hidden by the one in ${winsPath(copy).source.name}` }
      : { why: "unlisted" as const, reason: whyUnlisted(kind, profile) };
    for (const definition of definitions)
      entryFor(byName, definition).ignored.push({ ...definition, ...cause });
  }
  return { listed, byName };
}

/** Of these copies, those that are meant to hold definitions, in the same order. */
export async function readDefinitionFiles(
  copies: readonly Copy[],
  profile: Profile,
  work: Work,
): Promise<DefinitionFile[]> {
  const wanted = copies.flatMap((copy) => {
    const kind = definitionKindOf(copy.file.path, profile) ?? intendedKindOf(copy.file.path, profile);
    return kind ? [{ kind, copy }] : [];
  });
  const documents = await readDocuments(
    wanted.map(({ copy }) => copy.file),
    work,
  );
  return wanted.map(({ kind, copy }, index) => {
    // We do not know Kingdoms' grammar.
    const { forgiving } = documents[index];
    const document: GameDocument =
      profile.game === "kingdoms" ? (forgiving ?? documents[index]) : documents[index];
    const balance = isCrusadesFile(copy.file.path, profile) ? ("crusades" as const) : undefined;
    const hasSiblings = profile.game === "kingdoms" && kind === "unit";
    const definitionsIn = (read: TdfDocument): Definition[] =>
      namesIn(kind, read).map((found) => {
        const siblings = hasSiblings ? read.sections.filter((each) => each !== found.section) : undefined;
        return { kind, copy, balance, siblings, ...found };
      });
    const definitions = definitionsIn(document);
    const starts = forgiving && new Set(definitions.map(({ section }) => section.start));
    const swallowed = starts
      ? definitionsIn(forgiving).filter(({ section }) => !starts.has(section.start))
      : [];
    return { kind, copy, document, definitions, swallowed };
  });
}

/** `listed` in the order that the game would read them. */
export function rankDefinitions(listed: readonly DefinitionFile[]): Map<string, NamedDefinitions> {
  const byName = new Map<string, NamedDefinitions>();
  for (const definition of listed.flatMap((file) => file.definitions)) {
    const entry = entryFor(byName, definition);
    if (!entry.winner) entry.winner = definition;
    else entry.ignored.push({ ...definition, why: "later", reason: whyLater(entry.winner, definition) });
  }
  return byName;
}

function entryFor(byName: Map<string, NamedDefinitions>, definition: Definition): NamedDefinitions {
  const [kind, name] = [definition.kind, listedName(definition)];
  return getOrCreate(byName, definitionKey(kind, name), () => ({ kind, name, ignored: [] }));
}

function whyLater({ copy, line }: Definition, loser: Definition): string {
  if (copy === loser.copy) return `line ${line} of the same file defines it first`;
  if (copy.source !== loser.copy.source)
    return `${copy.source.name} is listed first, and defines it in ${copy.file.path}`;
  return `${copy.file.path} ${copy.source.kind === "loose" ? "sorts" : "is stored"} before it, and defines it first`;
}

function namesIn(
  kind: DefinitionKind,
  document: GameDocument,
): Pick<Definition, "name" | "line" | "section">[] {
  if (kind !== "unit")
    return document.sections.map((section) => ({ name: section.name, line: section.line, section }));
  const section = findSection(document, "UNITINFO");
  const field = section && findField(section, "UnitName");
  return section && field?.value ? [{ name: field.value, line: field.line, section }] : [];
}
