import type { Severity } from "./finding.ts";
import type { Need } from "./needs.ts";

export interface Effect {
  severity: Severity;
  /** What the player will see. */
  sentence: string;
}

const error = (sentence: string): Effect => ({ severity: "error", sentence });
const note = (sentence: string): Effect => ({ severity: "note", sentence });

const EFFECTS: Record<Need["role"], Effect> = {
  "unit file": error("The game reads a unit's stats from the file of its name, so they are not loaded."),
  script: error("A unit cannot work without its script."),
  model: error("The game exits when it loads the model."),
  weapon: error("The game says nothing, and the unit goes without it."),
  feature: error("The game exits when it loads the feature."),
  terrain: error("The game exits when it loads the map."),
  corpse: { severity: "warning", sentence: "The unit leaves no wreck, and the game may exit." },
  picture: note("The unit has no picture in the game's unit lists."),
  sound: note("The game plays nothing in its place."),
  animation: note("It is not drawn."),
  "sound category": note("The unit gets the sounds of the first category."),
  "movement class": note("The unit moves by the values in its own file."),
  builder: note("The menu entry has no effect."),
  unit: note("The menu entry has no effect."),
};

const WEAPON_ART = note("The explosion is not drawn, and the game may exit.");
const UNUSED_FEATURE = note("That does no harm while no unit or map uses the feature.");
const UNLOADED = note("That will matter once the game loads the file.");

/** What comes of a need that is not met. */
export function effectOf({ owner, role, target, isDormant }: Need): Effect {
  const effect =
    owner === "weapon" && role === "animation" && target.kind === "file" ? WEAPON_ART : EFFECTS[role];
  if (!isDormant) return effect;
  if (owner === "feature") return UNUSED_FEATURE;
  return effect.severity === "note" ? effect : UNLOADED;
}
