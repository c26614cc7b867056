import { groupBy } from "../../bytes/collections.ts";
import { listOf } from "../../bytes/wording.ts";
import { namesOf, type Observation } from "../finding.ts";
import type { Install } from "../install.ts";

export function findIgnoredLooseFiles({ ignoredLoose }: Install): Observation[] {
  return [...groupBy(ignoredLoose, ({ kind }) => kind)].map(([kind, files]) => {
    const copies = files.map(({ copy }) => copy);
    const names = namesOf(files.flatMap(({ definitions }) => definitions));
    const [is, it] = copies.length === 1 ? ["is", "it"] : ["are", "them"];
    const effect = names.length > 0 ? `, so ${listOf(names)} will not load from ${it}` : "";
    return {
      subject: kind,
      severity: "error",
      message: `${listOf(copies.map(({ file }) => file.path))} ${is} loose, and the game takes ${kind}s only from archives${effect}.`,
      advice: `Pack ${it} into an archive. Then move ${it} out of the game folder, since a loose file hides the packed one.`,
      places: copies.map((copy) => ({ copy })),
      isFixable: true,
      explains: copies.map(({ file }) => file),
    };
  });
}
