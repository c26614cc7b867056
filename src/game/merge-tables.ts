// The game reads one copy of each table. This brings what the hidden copies add or change into the winner's text.
import { foldCase } from "../bytes/letter-case.ts";
import { decodeText, encodeText } from "../bytes/text.ts";
import { distinct, groupBy } from "../collections/collections.ts";
import { applyEdits, fieldEdit } from "../formats/tdf/edit-tdf.ts";
import {
  fieldValue,
  findSection,
  sectionContents,
  type Edit,
  type TdfDocument,
  type TdfSection,
} from "../formats/tdf/tdf-document.ts";
import { STOCK } from "../layering/profiles.ts";
import { canBuildFields } from "./computer-lists.ts";
import { MAX_MOVEMENT_CLASSES, movementClassesIn } from "./movement-classes.ts";
import { sidesIn } from "./sides.ts";

/** A key that two mods set differently. */
export interface MergeConflict {
  id: string;
  /** As in "sound.tdf, [TANK] select1". */
  label: string;
  values: { source: string; value: string }[];
}

export interface TableMerge {
  /** To the winner's text. A conflict that has no choice gets none. */
  edits: Edit[];
  conflicts: MergeConflict[];
  /** Those of `edits` that set a key in one of the winner's own sections, though nobody chose that. */
  overrides: { section: TdfSection; change: string; edit: Edit }[];
  /** A clause for each thing that the game has no room for. With any, the edits must not be made. */
  refusals: string[];
}

export interface TableVersion {
  source: string;
  text: string;
  document: TdfDocument;
}

type Parent = Pick<TdfSection, "sections">;

/** A section that is known by its Name, since its number is only its turn. */
interface Numbered {
  prefix: "CLASS" | "SIDE";
  name: string;
}

/** Arm and Core. */
const STOCK_SIDE = /^side[01]$/i;

/** A side that the base game has keeps its number, whatever a mod calls it. */
function asNumbered(section: TdfSection, base: TdfDocument | undefined): Numbered | undefined {
  const name = fieldValue(section, "Name") ?? "";
  if (isClass(section)) return { prefix: "CLASS", name };
  if (sidesIn([section]).length === 0) return undefined;
  return (base ? findSection(base, section.name) : STOCK_SIDE.test(section.name))
    ? undefined
    : { prefix: "SIDE", name };
}

function isClass({ name }: TdfSection): boolean {
  return /^class\d+$/i.test(name);
}

/** Without the movement classes that the game does not read. */
function sectionsRead({ sections }: Parent): TdfSection[] {
  return [...sections.filter((section) => !isClass(section)), ...movementClassesIn(sections)];
}

/** Takes the lowest number that no name in `taken` has. */
function takeNumber(prefix: string, first: number, taken: Set<string>): number {
  let number = first;
  while (taken.has(foldCase(`${prefix}${number}`))) number++;
  taken.add(foldCase(`${prefix}${number}`));
  return number;
}

function buildListOf(section: TdfSection | undefined): string[] {
  return canBuildFields(section?.fields ?? []).read.map(({ value }) => value);
}

/**
 * `versions` has the winner first. What equals `base` is no change, and what a mod leaves out stays. `choices` gives
 * the source to follow, by a conflict's id.
 */
export function mergeTables(
  name: string,
  versions: TableVersion[],
  base: TdfDocument | undefined,
  choices: Record<string, string> = {},
): TableMerge {
  const [winner] = versions;
  const lineEnd = /\r\n|\r|\n/.exec(winner.text)?.[0] ?? "\r\n";
  const merge: TableMerge = { edits: [], conflicts: [], overrides: [], refusals: [] };
  type Found = { version: TableVersion; section: TdfSection };

  function identityOf(section: TdfSection): string {
    const numbered = asNumbered(section, base);
    return foldCase(numbered ? `${numbered.prefix} ${numbered.name}` : section.name);
  }

  function childrenOf(parent: Parent | undefined): Map<string, TdfSection> {
    const groups = groupBy(parent ? sectionsRead(parent) : [], identityOf);
    return new Map([...groups].map(([identity, [first]]) => [identity, first]));
  }

  /** A gap in the numbers is filled first, since the game stops reading there. */
  function mergeBuildList(found: Found[], old: TdfSection | undefined): Edit[] {
    const [{ version, section: own }] = found;
    const listed = new Set([...buildListOf(own), ...buildListOf(old)].map(foldCase));
    const taken = new Set(own.fields.map(({ key }) => foldCase(key)));
    const edits: Edit[] = [];
    for (const unit of found.flatMap(({ section }) => buildListOf(section))) {
      if (listed.has(foldCase(unit))) continue;
      listed.add(foldCase(unit));
      edits.push(fieldEdit(version.text, own, `canbuild${takeNumber("canbuild", 1, taken)}`, unit));
      if (takeNumber("canbuild", 1, new Set(taken)) - 1 > STOCK.buildListLimit) {
        merge.refusals.push(
          `${own.name} would build more than the ${STOCK.buildListLimit} units that its list holds`,
        );
        break;
      }
    }
    return edits;
  }

  /** Gives edits to the text of the first of `found`. */
  function mergeSection(found: Found[], old: TdfSection | undefined, trail: string): Edit[] {
    if (/^\[canbuild\] \[/i.test(trail)) return mergeBuildList(found, old);
    const [{ version, section: own }] = found;
    const edits: Edit[] = [];
    const keys = new Map(
      found.flatMap(({ section }) => section.fields.map(({ key }) => [foldCase(key), key] as const)),
    );
    for (const key of keys.values()) {
      const values = found.flatMap(({ version: { source }, section }) => {
        const value = fieldValue(section, key);
        return value === undefined || (old && foldCase(value) === foldCase(fieldValue(old, key) ?? "\0"))
          ? []
          : { source, value };
      });
      const id = `${name} ${foldCase(trail + key)}`;
      const isConflict = distinct(values.map(({ value }) => foldCase(value))).length > 1;
      if (isConflict) merge.conflicts.push({ id, label: `${name}, ${trail}${key}`, values });
      const chosen = isConflict ? values.find(({ source }) => source === choices[id]) : values.at(0);
      if (!chosen || foldCase(chosen.value) === foldCase(fieldValue(own, key) ?? "\0")) continue;
      const edit = fieldEdit(version.text, own, key, chosen.value);
      edits.push(edit);
      if (version === winner && !isConflict) {
        const change = `${trail}${key} becomes ${chosen.value}, as in ${chosen.source}.`;
        merge.overrides.push({ section: own, change, edit });
      }
    }
    return [
      ...edits,
      ...mergeChildren(
        found.map((each) => ({ version: each.version, parent: each.section })),
        old,
        own.end - 1,
        trail,
      ),
    ];
  }

  function mergeChildren(
    parents: { version: TableVersion; parent: Parent }[],
    old: Parent | undefined,
    end: number,
    trail: string,
  ): Edit[] {
    const [oldChildren, own] = [childrenOf(old), parents[0]];
    const all = parents.flatMap(({ version, parent }) =>
      [...childrenOf(parent).values()].map((section) => ({ version, section })),
    );
    const taken = new Set(own.parent.sections.map(({ name }) => foldCase(name)));
    return [...groupBy(all, ({ section }) => identityOf(section))].flatMap(([identity, found]) => {
      const [{ version, section }] = found;
      const numbered = asNumbered(section, base);
      const edits = mergeSection(
        found,
        oldChildren.get(identity),
        `${trail}[${(numbered ?? section).name}] `,
      );
      if (version === own.version) return edits;
      // The winner removed it, and no one has changed it.
      const before = oldChildren.get(identity);
      if (before && found.every((each) => sectionContents(each.section) === sectionContents(before)))
        return [];
      const shifted = edits.map((edit) => ({
        ...edit,
        start: edit.start - section.start,
        end: edit.end - section.start,
      }));
      let text = decodeText(applyEdits(encodeText(version.text.slice(section.start, section.end)), shifted));
      if (numbered) {
        const number = takeNumber(numbered.prefix, 0, taken);
        if (numbered.prefix === "CLASS" && number >= MAX_MOVEMENT_CLASSES)
          merge.refusals.push(
            `the game reads only ${MAX_MOVEMENT_CLASSES} movement classes, so there is no room for ${numbered.name}`,
          );
        text = text.replace(/^\[[^\]]*\]/, `[${numbered.prefix}${number}]`);
      }
      return { start: end, end, text: lineEnd + text.replace(/\r\n|\r|\n/g, lineEnd) + lineEnd };
    });
  }

  merge.edits = mergeChildren(
    versions.map((version) => ({ version, parent: version.document })),
    base,
    winner.text.length,
    "",
  );
  return merge;
}
