// From new cell values to new files, in which only the bytes of those values differ.
import { asBadInput, HpiError } from "../bytes/error.ts";
import { foldCase } from "../bytes/letter-case.ts";
import type { Bytes } from "../bytes/source.ts";
import { distinct, groupBy } from "../collections/collections.ts";
import { readWholeFiles } from "../formats/hapi/read-files.ts";
import type { Work } from "../formats/hapi/runner.ts";
import {
  inCaseOfNeighbours,
  requireSettable,
  setTdfFields,
  type FieldChange,
} from "../formats/tdf/edit-tdf.ts";
import type { TdfSection } from "../formats/tdf/tdf-document.ts";
import { excerpt } from "../formats/tdf/tdf-problems.ts";
import { parseTdf, parseTdfAsGame } from "../formats/tdf/tdf.ts";
import { sideNames } from "../game/build-menus.ts";
import { changedInstall, describeDefinitionChange } from "../game/changes.ts";
import type { DefinitionKind } from "../game/definition-files.ts";
import { displayNameOf, type Definition, type DefinitionFile } from "../game/definitions.ts";
import { whyDropped } from "../game/dropped-units.ts";
import { fieldChecker } from "../game/field-problems.ts";
import { locateField } from "../game/field-values.ts";
import { effectiveDefinition, labelOfUnit, readInstall } from "../game/install.ts";
import { usersOf } from "../game/reference-graph.ts";
import { referencesOfSection } from "../game/references.ts";
import { isMovementKey, movementClassOf } from "../game/unit-figures.ts";
import { withArchive } from "../layering/mount-game.ts";
import { nameOfCopy, type Copy, type Source } from "../layering/source.ts";
import { countOf, listOf } from "../wording/format.ts";
import { refusalOf, type CellEdit, type CellEdits } from "./cell-edits.ts";
import type { Row, Table } from "./table.ts";

/** A row of `edit --json`. Each field is a promise to scripts. */
export interface ValueChange {
  kind: DefinitionKind;
  name: string;
  displayName: string;
  key: string;
  /** As written. Null where the key is new. */
  before: string | null;
  after: string;
  path: string;
  source: string;
}

export interface EditPlan extends Pick<CellEdits, "refusals" | "warnings"> {
  changes: ValueChange[];
  /** In the order that the game lists them. */
  files: { copy: Copy; bytes: Bytes }[];
}

interface Accepted extends CellEdit {
  change: FieldChange;
}

/** `whyLocked` gives a clause for a file that must not be written. */
export async function planEdits(
  table: Table,
  { cells, refusals, warnings }: CellEdits,
  whyLocked: (copy: Copy) => string | undefined,
  work: Work,
): Promise<EditPlan> {
  const { install, kind } = table;
  const plan: EditPlan = { changes: [], files: [], refusals: [...refusals], warnings: [...warnings] };
  const listed = new Map(install.definitions.listed.map((file) => [file.copy, file]));
  const accepted = cells.flatMap((cell): Accepted[] => {
    const { copy } = cell.row.definition;
    try {
      return [{ ...cell, change: fieldChangeOf(cell, listed.get(copy), whyLocked(copy)) }];
    } catch (error) {
      plan.refusals.push(refusalOf(cell, asBadInput(error).reason));
      return [];
    }
  });

  const byCopy = groupBy(accepted, ({ row }) => row.definition.copy);
  const copies = install.game.files.inListingOrder([...byCopy.keys()]);
  const parse = install.game.profile.game === "ta" ? parseTdfAsGame : parseTdf;
  const review = editReviewer(table);
  const failed = new Set<Copy>();
  let index = 0;
  for await (const read of readWholeFiles(
    copies.map(({ file }) => file),
    work,
    { label: "Editing", borrow: true },
  )) {
    const copy = copies[index++];
    const [file, own] = [listed.get(copy) as DefinitionFile, byCopy.get(copy) as Accepted[]];
    try {
      if (read.error) throw read.error;
      const { bytes, document, sections } = setTdfFields(
        read.bytes,
        file.document,
        own.map(({ change }) => change),
        parse,
      );
      plan.files.push({ copy, bytes });
      for (const [row, edits] of groupBy(own, (each) => each.row))
        plan.warnings.push(
          ...review(row, edits, { ...file, document }, sections.get(row.definition.section) as TdfSection),
        );
    } catch (error) {
      plan.refusals.push(`${nameOfCopy(copy)}: ${asBadInput(error).reason}.`);
      failed.add(copy);
    }
    await work.job.pause();
  }

  const made = accepted.filter(({ row }) => !failed.has(row.definition.copy));
  plan.changes = made.map(({ row: { name, definition }, column, value }) => ({
    kind,
    name,
    displayName: displayNameOf(definition),
    key: column.id,
    before: column.textOf(definition) ?? null,
    after: value,
    path: definition.copy.file.path,
    source: definition.copy.source.name,
  }));
  plan.warnings = [
    ...plan.warnings,
    ...(await reachWarnings(table, distinct(made.map(({ row }) => row)), work)),
  ];
  return plan;
}

function fieldChangeOf(
  { row, column, value }: CellEdit,
  file?: DefinitionFile,
  whyLocked?: string,
): FieldChange {
  const refuse = (reason: string): HpiError => new HpiError("bad-option", reason);
  if (!file || !row.hasWinner) throw refuse(row.why ?? "the game does not read its file");
  if (whyLocked) throw refuse(whyLocked);
  if (row.definition.kind === "unit" && foldCase(column.id) === "unitname")
    throw refuse("the game finds a unit's files by its UnitName, so that cannot change alone");
  const { section, key, field } = locateField(row.definition, column.id);
  if (!section) throw refuse(`it has no section [${column.id.slice(0, -key.length - 1)}]`);
  const change = { section, key: field?.key ?? inCaseOfNeighbours(section, key), value };
  requireSettable(file.document, change);
  return change;
}

/** Gives a sentence for each thing that the game would do otherwise than the edits mean. `file` and `section` are as edited. */
function editReviewer({
  install,
  kind,
}: Table): (row: Row, edits: Accepted[], file: DefinitionFile, section: TdfSection) => string[] {
  const { profile } = install.game;
  if (profile.game !== "ta") return () => [];
  const problemsOf = fieldChecker(sideNames(install));
  return ({ name, definition }, edits, file, section) => {
    const isEdited = (key: string): boolean =>
      edits.some(({ change }) => foldCase(change.key) === foldCase(key));
    const problems = problemsOf(kind, section).filter(
      ({ key, kind }) => isEdited(key) && kind !== "misspelt",
    );
    const drops = kind === "unit" ? whyDropped(file, profile).filter(({ key }) => isEdited(key)) : [];
    const overridden = edits.filter(
      ({ column }) =>
        kind === "unit" && isMovementKey(column.id) && movementClassOf(install, { ...definition, section }),
    );
    const unknown = referencesOfSection(kind, section, profile).filter(
      ({ field, target }) =>
        isEdited(field.key) &&
        install.hasBaseGame &&
        !("path" in target) &&
        !effectiveDefinition(install, target.kind, target.name),
    );
    return [
      ...problems.map(({ message, advice }) => `${name}: ${message}. ${advice}`),
      ...drops.map(({ reason, advice }) => `${name}: the game drops it, because ${reason}. ${advice}`),
      ...overridden.map(
        ({ column }) => `${name}: its movement class overrides ${column.id}, so the change has no effect.`,
      ),
      ...unknown.map(
        ({ field, target }) =>
          `${name}: there is no ${target.kind} ${excerpt(field.value)} for its ${field.key}.`,
      ),
    ];
  };
}

/** Where an edit reaches further than its row, or not as far. */
async function reachWarnings({ install, kind }: Table, rows: readonly Row[], work: Work): Promise<string[]> {
  const warnings: string[] = [];
  for (const { name, status, why } of rows) {
    if (status === "not loaded")
      warnings.push(`${name}: as it is, the game does not load it, because ${why ?? "of its file"}.`);
    const users = kind === "weapon" ? await usersOf(install, { kind, name }, work) : [];
    const units = distinct(users.filter(({ owner }) => owner === "unit").map((user) => user.name));
    if (units.length > 1)
      warnings.push(
        `${name} is shared by ${countOf(units.length, "unit")}: ${listOf(
          units.map((unit) => labelOfUnit(install, unit)),
          6,
        )}.`,
      );
  }
  return warnings;
}

/** What else changes once the edited files are in the folder as `archive`: they come to be listed earlier than they were. */
export async function sideEffectsOf(
  { install, kind }: Table,
  archive: Source,
  work: Work,
): Promise<string[]> {
  // Each of Total Annihilation's units is read from the file of its name, whatever the order.
  if (kind === "unit" && install.game.profile.game === "ta") return [];
  const pathOf = (definition?: Definition): string => foldCase(definition?.copy.file.path ?? "");
  return changedInstall(install, await readInstall(withArchive(install.game, archive), work))
    .filter(({ before, after }) => pathOf(before) !== pathOf(after))
    .map(describeDefinitionChange);
}
