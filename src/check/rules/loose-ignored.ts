import { groupBy } from "../../collections/collections.ts";
import { labelOfUnit, type LoadedGame } from "../../game/loaded-game.ts";
import type { Copy, Source } from "../../layering/source.ts";
import { listOf } from "../../wording/format.ts";
import { namesOf, type RawFinding } from "../finding.ts";
import { isFixArchiveName } from "../fixes/archive-name.ts";

export function findIgnoredLooseFiles(loaded: LoadedGame): RawFinding[] {
  const { ignoredLoose, game } = loaded;
  const hiddenBy = ({ file }: Copy): Source[] =>
    game.files.find(file.path)?.copies.flatMap(({ source }) => (source.kind === "loose" ? [] : source)) ?? [];
  const isInFix = (copy: Copy): boolean =>
    hiddenBy(copy).some(({ kind, name }) => kind === "draft" || isFixArchiveName(name));

  return [...groupBy(ignoredLoose, ({ kind }) => kind)].map(([kind, files]) => {
    const copies = files.map(({ copy }) => copy);
    const hidden = copies.flatMap(hiddenBy);
    const isPacked = copies.every(isInFix);
    const names = namesOf(files.flatMap(({ definitions }) => definitions)).map((name) =>
      kind === "unit" ? labelOfUnit(loaded, name) : name,
    );
    const [is, it] = copies.length === 1 ? ["is", "it"] : ["are", "them"];
    const effect = names.length > 0 ? `, so ${listOf(names)} will not load from ${it}` : "";
    const hiding =
      hidden.length > 0 ? ` A loose file also hides its packed copy in ${listOf(namesOf(hidden))}.` : "";
    return {
      subject: kind,
      severity: "error",
      message: `${listOf(copies.map(({ file }) => file.path))} ${is} loose, and the game takes ${kind}s only from archives${effect}.${hiding}`,
      advice: isPacked
        ? `Move ${it} out of the game folder, so that the game finds the packed copy.`
        : `Pack ${it} into an archive. Then move ${it} out of the game folder, since a loose file hides the packed one.`,
      members: copies.map(({ file }) => file.path),
      places: copies.map((copy) => ({ copy })),
      isFixable: !isPacked,
      explains: [...copies.map(({ file }) => file), ...hidden],
    };
  });
}
