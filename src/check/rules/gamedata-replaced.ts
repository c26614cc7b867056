import { decodeText } from "../../bytes/text.ts";
import { readFile } from "../../formats/hapi/read-files.ts";
import { withoutProgress, type Work } from "../../formats/hapi/runner.ts";
import { readTextFiles } from "../../game/documents.ts";
import { TABLE_NAMES, type Install, type TableName } from "../../game/install.ts";
import { mergeTables, type TableMerge, type TableVersion } from "../../game/merge-tables.ts";
import { nameOfCopy, type Copy } from "../../layering/source.ts";
import { listOf } from "../../wording/format.ts";
import { namesOf, type RawFinding } from "../finding.ts";
import { isFixArchiveName } from "../fixes/archive-name.ts";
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
  /** Absent where a copy has a mistake in it. */
  merge?: TableMerge;
}

export async function rivalTables(
  { game, isStock }: Install,
  work: Work,
  choices?: Record<string, string>,
): Promise<RivalTable[]> {
  const found: RivalTable[] = [];
  for (const name of TABLE_NAMES) {
    const copies = (game.files.find(`${game.profile.folders.gamedata}/${name}`)?.copies ?? []).filter(
      ({ twin }) => twin === 0,
    );
    const [winner, ...others] = copies;
    if (others.length === 0 || isStock(winner.source)) continue;
    const lost = await realLosses(
      others.filter(({ source }) => !isStock(source)),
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
    const base = (await readTextFiles(copies.filter(({ source }) => isStock(source)).slice(0, 1), work)).at(
      0,
    );
    const merge = mergeTables(name, versions, base?.document, choices);
    // A draft or a fix has had its say where it differs.
    if (winner.source.kind === "draft" || isFixArchiveName(winner.source.name))
      merge.conflicts = merge.conflicts.filter(({ values }) => values[0].source !== winner.source.name);
    if (merge.edits.length + merge.conflicts.length > 0) found.push({ name, winner, lost, merge });
  }
  return found;
}

export async function findReplacedGamedata(install: Install, work: Work): Promise<RawFinding[]> {
  return (await rivalTables(install, work)).map(({ name, winner, lost, merge }) => {
    const losers = lost.map(({ source }) => source);
    return {
      subject: name,
      severity: "warning",
      message: `The game reads only ${nameOfCopy(winner)} and merges nothing, so the ${CONTENTS[name]} of ${listOf(namesOf(losers))} are lost.`,
      advice: merge
        ? "Keep one of these mods, or let the fix merge their files."
        : "Keep one of these mods, or correct the mistakes in their files, which can then be merged.",
      places: [winner, ...lost].map((copy) => ({ copy })),
      details: merge?.conflicts.map(
        ({ label, values }) =>
          `${label}: ${values.map(({ source, value }) => `${value} in ${source}`).join(", ")}`,
      ),
      isFixable: merge !== undefined,
      explains: losers,
    };
  });
}
