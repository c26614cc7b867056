import { fieldValue } from "../../formats/tdf/tdf-document.ts";
import { describeSlot, MAX_ENTRIES_PER_FILE, readBuildMenus, slotKey } from "../../game/build-menus.ts";
import { labelOfUnit, type LoadedGame } from "../../game/loaded-game.ts";
import type { Work } from "../../jobs/work.ts";
import { listOf } from "../../wording/format.ts";
import { asUnit } from "../affected.ts";
import { namesOf, type RawFinding } from "../finding.ts";

export async function findMenuClashes(loaded: LoadedGame, work: Work): Promise<RawFinding[]> {
  const label = (name: string): string => labelOfUnit(loaded, name);
  const clashes = (await readBuildMenus(loaded, work)).contested.map((entries): RawFinding => ({
    subject: slotKey(entries[0]),
    severity: "warning",
    message: `${listOf(namesOf(entries).map(label))} are on the same button of ${label(entries[0].builder)}, at ${describeSlot(entries[0])}, so only one of them can be built there.`,
    advice: "Move all but one to a free button.",
    places: entries,
    members: namesOf(entries),
    affected: entries.map(asUnit),
    isFixable: true,
  }));
  const overfull = loaded.downloads
    .filter(({ document }) => document.sections.length > MAX_ENTRIES_PER_FILE)
    .map(({ copy, document: { sections } }): RawFinding => ({
      subject: copy.file.path,
      severity: "warning",
      message: `${copy.file.path} has ${sections.length} menu entries, and the game has room for ${MAX_ENTRIES_PER_FILE} from one file. The sixth overwrites the memory of the next file's entries, so buttons may be lost, or the game may crash.`,
      impact: "crash",
      affected: sections
        .slice(MAX_ENTRIES_PER_FILE)
        .flatMap((section) => fieldValue(section, "UNITNAME") ?? [])
        .map((name) => asUnit({ name })),
      advice: "Move the rest into another download file.",
      places: [{ copy, line: sections[MAX_ENTRIES_PER_FILE].line }],
    }));
  return [...clashes, ...overfull];
}
