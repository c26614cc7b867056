import { foldCase } from "../../bytes/letter-case.ts";
import { extensionOf } from "../../bytes/paths.ts";
import { distinct, groupBy } from "../../collections/collections.ts";
import { definitionKindOf, isIgnoredLoose } from "../../game/definition-files.ts";
import { TABLE_NAMES, type LoadedGame } from "../../game/loaded-game.ts";
import { isDownloadFile } from "../../game/references.ts";
import type { Work } from "../../jobs/work.ts";
import { layerOf } from "../../layering/mount-game.ts";
import type { Copy } from "../../layering/source.ts";
import { listOf } from "../../wording/format.ts";
import { namesOf, type RawFinding } from "../finding.ts";
import { isFixArchiveName } from "../fixes/archive-name.ts";
import { realLosses } from "../real-losses.ts";
import { sectionContents, type TdfDocument } from "../../formats/tdf/tdf-document.ts";
import { readDocuments } from "../../game/documents.ts";

/** A copy that differs only in these is a fix, whatever its archive is called. */
const FIXED_KEYS = ["id", "menu", "button", "copyright"];

function substanceOf({ sections }: TdfDocument): string {
  return sections.map((each) => foldCase(each.name) + sectionContents(each, FIXED_KEYS)).join();
}

/** The draft and a fix are there to override. Rival tables and loose files have rules of their own. */
export async function findOverriddenMods(
  { game, isOfficial }: LoadedGame,
  work: Work,
): Promise<RawFinding[]> {
  const { files, profile } = game;
  const tables = new Set(TABLE_NAMES.map((name) => foldCase(`${profile.folders.gamedata}/${name}`)));
  const hidden = files.contested.flatMap(({ key, copies: [winner, ...others] }) => {
    if (
      winner.source.kind === "draft" ||
      isFixArchiveName(winner.source.name) ||
      isIgnoredLoose(game, winner)
    )
      return [];
    const counts = tables.has(key)
      ? isOfficial(winner.source)
      : (definitionKindOf(key, profile) ?? isDownloadFile(key, profile));
    return counts ? others.filter(({ source }) => source !== winner.source && !isOfficial(source)) : [];
  });
  const differing = await realLosses(files.inListingOrder(hidden), files, work);
  const [theirs, winning] = [
    await readDocuments(
      differing.map(({ file }) => file),
      work,
    ),
    await readDocuments(
      differing.map(({ file }) => (files.winner(file.path) as Copy).file),
      work,
    ),
  ];
  const lost = differing.filter((_, index) => substanceOf(theirs[index]) !== substanceOf(winning[index]));
  return [...groupBy(lost, ({ source }) => source)].map(([source, own]) => {
    const winners = distinct(own.map(({ file }) => (files.winner(file.path) as Copy).source));
    return {
      subject: source.id,
      severity: "warning",
      message: `${source.name} loses ${listOf(own.map(({ file }) => file.path))} to ${listOf(namesOf(winners))}. The copies differ, so its changes to ${own.length === 1 ? "that file" : "those files"} have no effect.`,
      advice: winners.some(({ name }) => extensionOf(name) === "gp3")
        ? "No archive can mount above the .gp3, so a player can only remove this mod or do without those changes. A modder can edit the files into the .gp3."
        : "Keep the one that you want, or rename this one so that it mounts first. Loose files beat every archive.",
      members: own.map(({ file }) => file.path),
      places: own.map((copy) => ({ copy })),
      // A late archive's losses have their own rule.
      ...(layerOf(game, source)?.group === "late" ? { cause: source } : { explains: [source] }),
    };
  });
}
