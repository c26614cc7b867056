import { findSection } from "../../formats/tdf/tdf.ts";
import type { DefinitionFile } from "../../game/definitions.ts";
import { lacksOnlyCopyright, whyDropped } from "../../game/dropped-units.ts";
import type { Install } from "../../game/install.ts";
import { listOf } from "../../wording/format.ts";
import type { Observation } from "../finding.ts";
import { firstSlip, slipAround } from "../syntax-causes.ts";

export function findDroppedUnits({ read, units, game }: Install): Observation[] {
  const loaded = new Set(units);
  return read.unit.flatMap((file): Observation[] => {
    const { copy, document, definitions } = file;
    if (loaded.has(file) || document.error) return [];
    const section = findSection(document, "UNITINFO");
    if (!section) return [withoutUnitInfo(file)];
    const reasons = whyDropped(file, game.profile);
    return [
      {
        subject: copy.file.path,
        severity: "error",
        message: `The unit ${definitions.at(0)?.name ?? `of ${copy.file.path}`} never appears in the game, because ${listOf(reasons.map(({ reason }) => reason))}.`,
        advice: reasons.map(({ advice }) => advice).join(" "),
        places: reasons.map(({ line }) => ({ copy, line })),
        isFixable: lacksOnlyCopyright(reasons),
        cause: reasons.map(({ key }) => slipAround(document, section, key)).find(Boolean),
      },
    ];
  });
}

function withoutUnitInfo({ copy, document }: DefinitionFile): Observation {
  const { path, size } = copy.file;
  const common = { subject: path, places: [{ copy }] };
  if (size === 0) {
    return {
      ...common,
      severity: "note",
      message: `${path} is empty, so it gives no unit and hides any other file of that name.`,
      advice: "Mods do this to remove a unit. If other units go missing too, remove the file.",
    };
  }
  const cause = firstSlip(document);
  return {
    ...common,
    severity: "error",
    message: `${cause ? "The file is left with" : `${path} has`} no [UNITINFO], so the game drops it and every unit that is listed after it.`,
    advice: "Put its keys in a [UNITINFO] section, or remove the file.",
    cause,
  };
}
