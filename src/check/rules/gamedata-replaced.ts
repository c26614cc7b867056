import { decodeText } from "../../bytes/text.ts";
import { readFile } from "../../formats/hapi/read-files.ts";
import { readTextFiles } from "../../game/documents.ts";
import { TABLE_NAMES, type LoadedGame, type TableName } from "../../game/loaded-game.ts";
import { mergeTables, type TableMerge, type TableVersion } from "../../game/merge-tables.ts";
import { movementClassOf } from "../../game/unit-figures.ts";
import { withoutProgress, type Work } from "../../jobs/work.ts";
import { nameOfCopy, type Copy } from "../../layering/source.ts";
import { listOf } from "../../wording/format.ts";
import { namesOf, type RawFinding } from "../finding.ts";
import { isFixArchiveName } from "../fixes/archive-name.ts";
import { optionalFixName } from "../fixes/optional-fixes.ts";
import { realLosses } from "../real-losses.ts";
import { firstSyntaxError } from "../syntax-causes.ts";

const CONTENTS: Record<TableName, string> = {
  "sidedata.tdf": "sides and build lists",
  "sound.tdf": "sound categories",
  "moveinfo.tdf": "movement classes",
};

/** A table of which several mods have different copies. */
export interface RivalTable {
  name: TableName;
  winner: Copy;
  lost: Copy[];
  /** Absent where a copy has a mistake in it. Its `overrides` are those that change how a unit moves, and are not among its `edits`. */
  merge?: TableMerge;
}

export async function rivalTables(
  loaded: LoadedGame,
  work: Work,
  choices?: Record<string, string>,
): Promise<RivalTable[]> {
  const { game, isOfficial } = loaded;
  const found: RivalTable[] = [];
  for (const name of TABLE_NAMES) {
    const copies = (game.files.find(`${game.profile.folders.gamedata}/${name}`)?.copies ?? []).filter(
      ({ twin }) => twin === 0,
    );
    const [winner, ...others] = copies;
    if (others.length === 0 || isOfficial(winner.source)) continue;
    const lost = await realLosses(
      others.filter(({ source }) => !isOfficial(source)),
      game.files,
      work,
    );
    if (lost.length === 0) continue;
    const files = await readTextFiles([winner, ...lost], work);
    if (files.some(({ document }) => document.error ?? firstSyntaxError(document))) {
      found.push({ name, winner, lost });
      continue;
    }
    const versions: TableVersion[] = [];
    for (const { copy, document } of files)
      versions.push({
        source: copy.source.name,
        document,
        text: decodeText(await readFile(copy.file, withoutProgress(work))),
      });
    const base = (
      await readTextFiles(copies.filter(({ source }) => isOfficial(source)).slice(0, 1), work)
    ).at(0);
    const merge = mergeTables(name, versions, base?.document, choices);
    // A draft or a fix has had its say where it differs.
    if (winner.source.kind === "draft" || isFixArchiveName(winner.source.name))
      merge.conflicts = merge.conflicts.filter(({ values }) => values[0].source !== winner.source.name);
    if (merge.edits.length + merge.conflicts.length > 0)
      found.push({ name, winner, lost, merge: withGameplayApart(merge, loaded) });
  }
  return found;
}

function withGameplayApart(merge: TableMerge, loaded: LoadedGame): TableMerge {
  const units = [...loaded.inUse.values()].filter(({ kind }) => kind === "unit");
  const classesInUse = new Set(units.map((unit) => movementClassOf(loaded, unit)));
  const overrides = merge.overrides.filter(({ section }) => classesInUse.has(section));
  const optional = new Set(overrides.map(({ edit }) => edit));
  return { ...merge, overrides, edits: merge.edits.filter((edit) => !optional.has(edit)) };
}

function adviceFor(merge: TableMerge | undefined): string {
  if (!merge)
    return "Keep one of these mods, or correct the mistakes in their files, which can then be merged.";
  return merge.refusals.length > 0
    ? `Keep one of these mods. Their files cannot be merged: ${merge.refusals[0]}.`
    : "Keep one of these mods, or let the fix merge their files.";
}

export async function findReplacedGamedata(loaded: LoadedGame, work: Work): Promise<RawFinding[]> {
  return (await rivalTables(loaded, work)).map(({ name, winner, lost, merge }) => {
    const losers = lost.map(({ source }) => source);
    const canMerge = merge?.refusals.length === 0;
    return {
      subject: name,
      severity: "warning",
      message: `The game reads only ${nameOfCopy(winner)} and merges nothing, so the ${CONTENTS[name]} of ${listOf(namesOf(losers))} are lost.`,
      advice: adviceFor(merge),
      places: [winner, ...lost].map((copy) => ({ copy })),
      details: merge?.conflicts.map(
        ({ label, values }) =>
          `${label}: ${values.map(({ source, value }) => `${value} in ${source}`).join(", ")}`,
      ),
      isFixable: canMerge && merge.edits.length + merge.conflicts.length > 0,
      optionalFix: canMerge && merge.overrides.length > 0 ? optionalFixName(winner) : undefined,
      explains: losers,
    };
  });
}
