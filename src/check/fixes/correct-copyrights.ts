import { decodeText } from "../../bytes/text.ts";
import { fieldEdit } from "../../formats/tdf/edit-tdf.ts";
import { fieldValue } from "../../formats/tdf/tdf-document.ts";
import { copyrightLine, lacksOnlyCopyright, whyDropped } from "../../game/dropped-units.ts";
import type { LoadedGame } from "../../game/loaded-game.ts";
import { syntaxErrorAround } from "../syntax-causes.ts";
import type { CanReplace, Repair, Repairs } from "./repair.ts";

export function correctCopyrights({ read, game }: LoadedGame, canReplace: CanReplace): Repairs {
  const repairs = read.unit.flatMap((file): Repair[] => {
    if (!lacksOnlyCopyright(whyDropped(file, game.profile))) return [];
    const { copy, document, definitions } = file;
    const [{ name, section }] = definitions;
    // Where the line has run into its neighbour, only its author knows where it ends.
    if (syntaxErrorAround(document, section, "Copyright") || !canReplace(copy)) return [];
    const year = /\b\d{4}\b/.exec(fieldValue(section, "Copyright") ?? "")?.[0];
    return [
      {
        copy,
        summary: `${name} gets the Copyright line that the game demands.`,
        edits: (bytes) => [fieldEdit(decodeText(bytes), section, "Copyright", copyrightLine(year))],
      },
    ];
  });
  return { repairs, left: [] };
}
