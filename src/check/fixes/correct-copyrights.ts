import { decodeText } from "../../bytes/text.ts";
import { findField, type TdfField, type TdfSection } from "../../formats/tdf/tdf.ts";
import { copyrightLine, lacksOnlyCopyright, whyDropped } from "../../game/dropped-units.ts";
import type { Install } from "../../game/install.ts";
import { slipAround } from "../syntax-causes.ts";
import type { CanReplace, Edit, Repair, Repairs } from "./repair.ts";

export function correctCopyrights({ read, game }: Install, canReplace: CanReplace): Repairs {
  const repairs = read.unit.flatMap((file): Repair[] => {
    if (!lacksOnlyCopyright(whyDropped(file, game.profile))) return [];
    const { copy, document, definitions } = file;
    const [{ name, section }] = definitions;
    // Where the line has run into its neighbour, only its author knows where it ends.
    if (slipAround(document, section, "Copyright") || !canReplace(copy)) return [];
    const field = findField(section, "Copyright");
    return [
      {
        copy,
        summary: `${name} gets the Copyright line that the game demands.`,
        edits: (bytes) => [field ? newValue(field) : newLine(section, decodeText(bytes))],
      },
    ];
  });
  return { repairs, left: [] };
}

function newValue({ value, valueStart, valueEnd }: TdfField): Edit {
  return { start: valueStart, end: valueEnd, text: copyrightLine(/\b\d{4}\b/.exec(value)?.[0]) };
}

/** Before the last field, with the line end and the indent that the field has. */
function newLine({ fields }: TdfSection, text: string): Edit {
  const { start } = fields[fields.length - 1];
  const lead = /(\r\n|\r|\n)[ \t]*$/.exec(text.slice(0, start));
  return { start, end: start, text: `Copyright=${copyrightLine()};${lead?.[0] ?? " "}` };
}
