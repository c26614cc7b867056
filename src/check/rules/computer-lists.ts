import { foldCase } from "../../bytes/letter-case.ts";
import { groupBy } from "../../collections/collections.ts";
import { findField } from "../../formats/tdf/tdf-document.ts";
import { hasSlot, readBuildMenus, type Listing } from "../../game/build-menus.ts";
import {
  canBuildLists,
  computerLists,
  MAX_WITH_DOWNLOADS,
  mayBuild,
  type ComputerList,
} from "../../game/computer-lists.ts";
import { definitionKey } from "../../game/definition-files.ts";
import { labelOfUnit, type LoadedGame } from "../../game/loaded-game.ts";
import { rosterTest } from "../../game/sides.ts";
import type { Work } from "../../jobs/work.ts";
import { countOf, listOf } from "../../wording/format.ts";
import { asUnit } from "../affected.ts";
import { namesOf, type RawFinding } from "../finding.ts";
import { firstSyntaxError, syntaxErrorAround } from "../syntax-causes.ts";

/** Entries with no MENU are how a mod gives the computer its units, and working mods have more than fit. */
export async function findOverfullBuilders(loaded: LoadedGame, work: Work): Promise<RawFinding[]> {
  const { downloads, lists } = await readBuildMenus(loaded, work);
  const withButtons = computerLists(loaded, downloads.filter(hasSlot));
  const { name: game, buildListLimit: room } = loaded.game.profile;
  const isOver = (list?: ComputerList): boolean =>
    list !== undefined &&
    list.held.length + list.dropped.length > Math.min(room, Math.max(list.held.length, MAX_WITH_DOWNLOADS));
  const labelsOf = (listings: Listing[]): string =>
    listOf(listings.map(({ name }) => labelOfUnit(loaded, name)));
  return [...lists]
    .filter(([, list]) => isOver(list))
    .map(([subject, { builder, held, dropped }]) => {
      const overrun = held.slice(room);
      const isFault = isOver(withButtons.get(subject));
      const sentences = [
        `The computer's list for ${labelOfUnit(loaded, builder)} would have ${countOf(held.length + dropped.length, "unit")}.`,
        overrun.length > 0 &&
          `${game} has room for ${room}, so ${labelsOf(overrun)} ${overrun.length === 1 ? "overruns" : "overrun"} its memory, which may crash the game.`,
        dropped.length > 0 &&
          `Download entries join the list only until it holds ${MAX_WITH_DOWNLOADS}, so the computer does not build ${labelsOf(dropped)} there.`,
        "The players' buttons are not affected.",
      ];
      return {
        subject,
        members: namesOf([...held, ...dropped]),
        severity: isFault ? "warning" : "note",
        impact: isFault && overrun.length > 0 ? "crash" : undefined,
        message: sentences.filter(Boolean).join(" "),
        advice: "Give some of them to another builder.",
        places: [...overrun, ...dropped],
        sources: [...overrun, ...dropped, ...held]
          .map(({ copy }) => copy.source)
          .filter((source, _, all) => !loaded.isOfficial(source) || all.every(loaded.isOfficial)),
        affected: [asUnit({ name: builder })],
        mergesFrom: 2,
      };
    });
}

/** A unit is meant for the computer if it has a `[CANBUILD]` section, or download entries with no MENU. */
export async function findNonBuilders(loaded: LoadedGame, work: Work): Promise<RawFinding[]> {
  const { downloads } = await readBuildMenus(loaded, work);
  const meant = [
    ...canBuildLists(loaded).flatMap(({ read }) => read),
    ...downloads.filter((entry) => !hasSlot(entry)),
  ];
  const isUnit = rosterTest(loaded);
  return [
    ...groupBy(
      meant.filter(({ name }) => isUnit(name)),
      ({ builder }) => foldCase(builder),
    ),
  ].flatMap(([subject, own]): RawFinding[] => {
    const unit = loaded.inUse.get(definitionKey("unit", subject));
    if (!unit || mayBuild(loaded, subject)) return [];
    const { copy, section, name } = unit;
    const document = loaded.read.unit.find((file) => file.copy === copy)?.document;
    const listed = loaded.downloads.find((file) => file.copy === own[0].copy)?.document;
    return [
      {
        subject,
        severity: "warning",
        message: `${labelOfUnit(loaded, name)} does not have Builder=1, so the computer never builds ${listOf(namesOf(own))} with it.`,
        advice: "Set Builder=1 in its file, or take it off the computer's lists.",
        places: [{ copy, line: findField(section, "Builder")?.line ?? section.line }, own[0]],
        cause:
          (document && syntaxErrorAround(document, section, "Builder")) ??
          (listed && firstSyntaxError(listed)),
      },
    ];
  });
}
