// Units or maps of several mods that have one name.
import { foldCase, isSameName } from "../../bytes/letter-case.ts";
import { baseName, extensionOf, withoutExtension } from "../../bytes/paths.ts";
import { getOrCreate, groupBy } from "../../collections/collections.ts";
import { hashOfFile } from "../../export/packs/carry-files.ts";
import { MAX_CODE_LENGTH, specialDamageWarnings } from "../../export/packs/clone.ts";
import type { Choice, Pack, PackTarget } from "../../export/packs/pack.ts";
import { planPack } from "../../export/packs/plan-pack.ts";
import { sectionContents } from "../../formats/tdf/tdf-document.ts";
import { readBuildMenus } from "../../game/build-menus.ts";
import { readDocuments } from "../../game/documents.ts";
import { effectiveDefinition, type LoadedGame } from "../../game/loaded-game.ts";
import { withoutProgress, type Work } from "../../jobs/work.ts";
import type { Source } from "../../layering/source.ts";

export type ModChoice = Choice & { source: Source };

export const keyOfChoice = ({ kind, name }: Pick<Choice, "kind" | "name">): string =>
  foldCase(`${kind} ${name}`);

const OWN_KEYS = ["unitname", "downloadable", "ai_weight", "ai_limit"];

/**
 * For each choice a text that is the same for those that are alike. They are planned together under made-up names,
 * so that parts which are the same get one name, whatever each mod calls them.
 */
async function contentsOfChoices(
  choices: readonly Choice[],
  into: LoadedGame,
  work: Work,
): Promise<string[]> {
  const codes = choices.map((_, index) => `RIVAL${index}X`);
  const renamed = choices.map((choice, index) => ({ ...choice, newName: codes[index] }));
  const { files, failures } = await planPack(renamed, { into }, withoutProgress(work));
  const texts: string[] = [];
  for (const [index, code] of codes.entries()) {
    const parts = failures.filter(({ name }) => name === code).map(() => code);
    for (const { file } of files.values()) {
      if (withoutExtension(baseName(file.path)) !== code || extensionOf(file.path) === "tdf") continue;
      const isText = ["fbi", "ota"].includes(extensionOf(file.path));
      const sections = isText ? (await readDocuments([file], work))[0].sections : [];
      parts.push(
        isText
          ? foldCase(sections.map((each) => sectionContents(each, OWN_KEYS)).join())
          : await hashOfFile(file, work),
      );
    }
    const { kind, name, from } = choices[index];
    const { options } = await readBuildMenus(from[0], work);
    const built = options.filter(
      ({ builder, unit }) =>
        kind === "unit" && isSameName(builder, name) && effectiveDefinition(into, "unit", unit),
    );
    texts.push([...parts, ...built.map(({ unit }) => foldCase(unit)).sort()].join("\n"));
  }
  return texts;
}

function nameWithNumber({ kind, name }: Choice, number: number): string {
  return kind === "map"
    ? `${name} ${number}`
    : `${name.slice(0, MAX_CODE_LENGTH - `V${number}`.length)}V${number}`;
}

/** Of different ones with one name, the later ones get a number. One that replaces the game's own cannot. */
export async function withoutRivals(
  offered: ModChoice[],
  stock: ReadonlySet<string>,
  { into, beside: together }: Required<Pick<PackTarget, "into" | "beside">>,
  { changes, warnings }: Pick<Pack, "changes" | "warnings">,
  work: Work,
): Promise<ModChoice[]> {
  const byKey = groupBy(offered, keyOfChoice);
  const taken = new Set([...stock, ...byKey.keys()]);
  const choices: ModChoice[] = [];
  const renamed = new Map<Source, Map<string, string>>();
  function rename({ kind, name, source }: ModChoice, newName: string): void {
    if (kind === "unit" && !isSameName(name, newName))
      getOrCreate(renamed, source, () => new Map<string, string>()).set(foldCase(name), newName);
  }

  for (const [key, rivals] of byKey) {
    if (rivals.length === 1) {
      choices.push(rivals[0]);
      continue;
    }
    // What is there already: the game's own, and those that an earlier pack gave a number.
    const [{ kind, name }] = rivals;
    const known: Choice[] = stock.has(key) ? [{ kind, name, from: [into] }] : [];
    for (
      let number = 2, found;
      (found = byKey.get(keyOfChoice({ kind, name: nameWithNumber(rivals[0], number) })));
      number++
    )
      known.push(found[0]);
    const contents = await contentsOfChoices([...known, ...rivals], into, work);
    const names = new Map(known.map((each, index) => [contents[index], each.name]));

    let first: ModChoice | undefined;
    for (const [index, choice] of rivals.entries()) {
      const own = contents[known.length + index];
      const twin = names.get(own);
      if (twin) {
        rename(choice, twin);
        continue;
      }
      let newName = name;
      const { source } = choice;
      if (!first) choices.push((first = choice));
      else if (stock.has(key))
        warnings.push(
          `${source.name} and ${first.source.name} both change the game's ${kind} ${name}. The pack has that of ${first.source.name}, which the game would mount first.`,
        );
      else {
        for (let number = 2; taken.has(keyOfChoice({ kind, name: newName })); number++)
          newName = nameWithNumber(choice, number);
        taken.add(keyOfChoice({ kind, name: newName }));
        choices.push({ ...choice, newName });
        rename(choice, newName);
        changes.push(
          `The ${kind} ${name} of ${source.name} is renamed ${newName}, since ${first.source.name} has a different ${name}.`,
        );
        if (kind === "unit") warnings.push(...specialDamageWarnings(together, name, newName));
      }
      names.set(own, newName);
    }
  }
  return choices.map((choice) => ({ ...choice, renamedUnits: renamed.get(choice.source) }));
}
