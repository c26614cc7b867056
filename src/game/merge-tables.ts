// The game reads one copy of each table. This brings what the hidden copies add or change into the winner's text.
import { foldCase } from "../bytes/letter-case.ts";
import { decodeText, encodeText } from "../bytes/text.ts";
import { distinct, groupBy } from "../collections/collections.ts";
import { applyEdits, fieldEdit } from "../formats/tdf/edit-tdf.ts";
import {
  fieldValue,
  sectionContents,
  type Edit,
  type TdfDocument,
  type TdfSection,
} from "../formats/tdf/tdf-document.ts";
import { canBuildFields } from "./build-menus.ts";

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
}

export interface TableVersion {
  source: string;
  text: string;
  document: TdfDocument;
}

type Parent = Pick<TdfSection, "sections">;

/** A movement class is known by its Name, and its section's number is only its turn. */
function identityOf(section: TdfSection): string {
  return foldCase(
    /^class\d+$/i.test(section.name) ? `class ${fieldValue(section, "Name") ?? ""}` : section.name,
  );
}

function childrenOf(parent: Parent | undefined): Map<string, TdfSection> {
  return new Map(parent?.sections.toReversed().map((section) => [identityOf(section), section]));
}

function buildListOf(section: TdfSection | undefined): string[] {
  return canBuildFields(section?.fields.toArray() ?? []).read.map(({ value }) => value);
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
  const merge: TableMerge = { edits: [], conflicts: [] };
  type Found = { version: TableVersion; section: TdfSection };

  /** Gives edits to the text of the first of `found`. */
  function mergeSection(found: Found[], old: TdfSection | undefined, trail: string): Edit[] {
    const [{ version, section: own }] = found;
    const edits: Edit[] = [];
    const set = (key: string, value: string): unknown => edits.push(fieldEdit(version.text, own, key, value));
    if (/^\[canbuild\] \[/i.test(trail)) {
      const listed = new Set([...buildListOf(own), ...buildListOf(old)].map(foldCase));
      let count = buildListOf(own).length;
      for (const unit of found.flatMap(({ section }) => buildListOf(section))) {
        if (!listed.has(foldCase(unit))) set(`canbuild${++count}`, unit);
        listed.add(foldCase(unit));
      }
      return edits;
    }
    const keys = new Map(
      found.flatMap(({ section }) =>
        section.fields.toArray().map(({ key }) => [foldCase(key), key] as const),
      ),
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
      if (chosen && foldCase(chosen.value) !== foldCase(fieldValue(own, key) ?? "\0")) set(key, chosen.value);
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
      [...childrenOf(parent).values()].toReversed().map((section) => ({ version, section })),
    );
    let classes = own.parent.sections.filter(({ name }) => /^class\d+$/i.test(name)).length;
    return [...groupBy(all, ({ section }) => identityOf(section))].flatMap(([identity, found]) => {
      const [{ version, section }] = found;
      const isClass = identity.startsWith("class ");
      const edits = mergeSection(
        found,
        oldChildren.get(identity),
        `${trail}[${isClass ? (fieldValue(section, "Name") ?? "") : section.name}] `,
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
      const text = decodeText(
        applyEdits(encodeText(version.text.slice(section.start, section.end)), shifted),
      );
      const renamed = isClass ? text.replace(/^\[[^\]]*\]/, `[CLASS${classes++}]`) : text;
      return { start: end, end, text: lineEnd + renamed.replace(/\r\n|\r|\n/g, lineEnd) + lineEnd };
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
