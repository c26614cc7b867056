import { distinct } from "../../collections/collections.ts";
import { findField } from "../../formats/tdf/tdf-document.ts";
import { excerpt } from "../../formats/tdf/tdf-problems.ts";
import { canBuildLists } from "../../game/computer-lists.ts";
import { readDocuments, type TextFile } from "../../game/documents.ts";
import { labelOfUnit, type LoadedGame } from "../../game/loaded-game.ts";
import { mayExist, sidesIn, sidesOf } from "../../game/sides.ts";
import type { Work } from "../../jobs/work.ts";
import { nameOfCopy } from "../../layering/source.ts";
import { listOf } from "../../wording/format.ts";
import { asUnit } from "../affected.ts";
import type { RawFinding } from "../finding.ts";
import { firstSyntaxError } from "../syntax-causes.ts";

export async function findSideProblems(loaded: LoadedGame, work: Work): Promise<RawFinding[]> {
  const table = loaded.tables.get("sidedata.tdf");
  if (!table || loaded.isOfficial(table.copy.source)) return [];
  if (table.document.error ?? firstSyntaxError(table.document)) return [];
  return [...(await findLostSides(table, loaded, work)), ...findLostBuilds(loaded)];
}

/** The analyses do not say what the game does without a side or a commander, so these are no errors. */
async function findLostSides({ copy }: TextFile, loaded: LoadedGame, work: Work): Promise<RawFinding[]> {
  const sides = sidesOf(loaded);
  if (sides.length === 0) {
    const hidden = loaded.game.files
      .find(copy.file.path)
      ?.copies.find(({ source }) => loaded.isOfficial(source));
    if (!hidden) return [];
    const [{ sections }] = await readDocuments([hidden.file], work);
    if (sidesIn(sections).length === 0) return [];
    return [
      {
        subject: "no sides",
        severity: "warning",
        message: `${nameOfCopy(copy)} has no [SIDE0], and takes the place of the game's whole file, so there is no side to play.`,
        advice: `Start from the file in ${hidden.source.name}, and make your changes in that.`,
        places: [{ copy }],
      },
    ];
  }
  return sides.flatMap((side): RawFinding[] => {
    const field = findField(side, "commander");
    if (!field || mayExist(loaded, field.value)) return [];
    return [
      {
        subject: side.name,
        severity: "warning",
        message: `The commander of [${side.name}] is ${excerpt(field.value) || "left empty"}, and there is no such unit, so that side has nothing to start with.`,
        advice: "Install the archive that has it, or correct the name.",
        places: [{ copy, line: field.line }],
      },
    ];
  });
}

function findLostBuilds(loaded: LoadedGame): RawFinding[] {
  const lists = canBuildLists(loaded);
  const found = lists.flatMap(({ builder, read, unread }): RawFinding[] => {
    const lost = unread.filter(({ name }) => mayExist(loaded, name));
    if (lost.length === 0) return [];
    return [
      {
        subject: `gap ${builder}`,
        severity: "warning",
        message: `The computer's list for ${labelOfUnit(loaded, builder)} ends where canbuild${read.length + 1} is missing, so the game does not read the lines for ${listOf(lost.map(({ name }) => labelOfUnit(loaded, name)))}.`,
        advice: "Number the lines from canbuild1, with no gap.",
        places: lost,
        affected: [asUnit({ name: builder })],
      },
    ];
  });
  const unknown = lists.flatMap(({ read }) => read).filter(({ name }) => name && !mayExist(loaded, name));
  if (unknown.length > 0)
    found.push({
      subject: "unknown builds",
      severity: "note",
      message: `[CANBUILD] names units that the game does not have: ${listOf(distinct(unknown.map(({ name }) => excerpt(name))))}.`,
      advice: "Install the archives that have them, or correct the names.",
      places: unknown,
    });
  return found;
}
