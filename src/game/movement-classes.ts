import { foldCase } from "../bytes/letter-case.ts";
import { getOrCreate } from "../collections/collections.ts";
import { fieldValue, type TdfSection } from "../formats/tdf/tdf-document.ts";

/** The game asks moveinfo.tdf for [CLASS0] to [CLASS31], and for nothing else. */
export const MAX_MOVEMENT_CLASSES = 32;

/** Follows from the sections alone and goes with them. */
const knownClasses = new WeakMap<readonly TdfSection[], TdfSection[]>();

/** Those with a Name that the game never gets to, because of their section's own name. */
export function unreadClassesIn(sections: readonly TdfSection[]): TdfSection[] {
  const read = movementClassesIn(sections);
  const nameOf = (section: TdfSection): string => foldCase(fieldValue(section, "Name") ?? "");
  const names = new Set(["", ...read.map(nameOf)]);
  return sections.filter((section) => !names.has(nameOf(section)));
}

/** Those that the game reads, in the order of their numbers. Of two with one number, that is the first. */
export function movementClassesIn(sections: readonly TdfSection[]): TdfSection[] {
  return getOrCreate(knownClasses, sections, () => {
    const byName = new Map(sections.toReversed().map((section) => [foldCase(section.name), section]));
    return Array.from({ length: MAX_MOVEMENT_CLASSES }, (_, number) => byName.get(`class${number}`)).filter(
      (section) => section !== undefined,
    );
  });
}
