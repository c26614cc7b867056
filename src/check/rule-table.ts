import type { LoadedGame } from "../game/loaded-game.ts";
import type { Work } from "../jobs/work.ts";
import type { CheckOptions, RawFinding } from "./finding.ts";
import { findDamagedArchives } from "./rules/archive-damaged.ts";
import { findHiddenArchives } from "./rules/archive-hidden.ts";
import { findLateArchives } from "./rules/archive-late.ts";
import { findSkippedArchives } from "./rules/archive-skipped.ts";
import { findBadAssets, findMissingPieces } from "./rules/bad-asset.ts";
import { findDuplicateFeatures } from "./rules/duplicate-feature.ts";
import { findDuplicateUnits } from "./rules/duplicate-unit.ts";
import { findBadValues, findMisspeltKeys } from "./rules/field-problems.ts";
import { findReplacedGamedata } from "./rules/gamedata-replaced.ts";
import { findExceededLimits } from "./rules/limit-exceeded.ts";
import { findIgnoredLooseFiles } from "./rules/loose-ignored.ts";
import { findMapProblems } from "./rules/map-problem.ts";
import {
  findEntriesOutOfRange,
  findMissingButtons,
  findOverfullBuilders,
  findUnbuildableUnits,
} from "./rules/menu-entries.ts";
import { findMenuClashes } from "./rules/menu-slot-clash.ts";
import { findMissingReferences } from "./rules/missing-reference.ts";
import { findOverriddenMods } from "./rules/mod-overridden.ts";
import { findSideProblems } from "./rules/sides.ts";
import { findSyntaxProblems } from "./rules/tdf-syntax.ts";
import { findDroppedUnits } from "./rules/unit-dropped.ts";
import { findWeaponIdClashes } from "./rules/weapon-id-clash.ts";

export interface Rule {
  title: string;
  find: (loaded: LoadedGame, work: Work, options: CheckOptions) => RawFinding[] | Promise<RawFinding[]>;
  /** What the rule rests on. None was tried in the game. */
  basis: string;
  forKingdoms?: boolean;
}

const MOUNTING = "Follows from the documented mount order; not tried in the game.";
const ANALYSES = "Rests on published analyses of the game's program, not on a test in the game.";
const TOOLS = "Rests on published notes and other tools' behaviour, not on a test in the game.";

const TABLE = {
  "archive-skipped": {
    title: "Skipped archives",
    find: findSkippedArchives,
    basis: MOUNTING,
    forKingdoms: true,
  },
  "archive-hidden": { title: "Hidden mods", find: findHiddenArchives, basis: MOUNTING, forKingdoms: true },
  "archive-damaged": {
    title: "Damaged files",
    find: findDamagedArchives,
    basis: ANALYSES,
    forKingdoms: true,
  },
  "archive-late": { title: "Late archives", find: findLateArchives, basis: MOUNTING },
  "weapon-id-clash": { title: "Weapon IDs", find: findWeaponIdClashes, basis: ANALYSES },
  "duplicate-unit": { title: "Duplicate units", find: findDuplicateUnits, basis: ANALYSES },
  "duplicate-feature": { title: "Duplicate features", find: findDuplicateFeatures, basis: TOOLS },
  "menu-slot-clash": { title: "Build menus", find: findMenuClashes, basis: TOOLS },
  "unit-dropped": { title: "Dropped units", find: findDroppedUnits, basis: ANALYSES },
  "loose-ignored": { title: "Ignored loose files", find: findIgnoredLooseFiles, basis: ANALYSES },
  "gamedata-replaced": { title: "Replaced game data", find: findReplacedGamedata, basis: MOUNTING },
  "missing-reference": { title: "Missing files and names", find: findMissingReferences, basis: ANALYSES },
  "limit-exceeded": { title: "Limits", find: findExceededLimits, basis: TOOLS },
  "mod-overridden": { title: "Overridden mods", find: findOverriddenMods, basis: MOUNTING },
  "bad-asset": { title: "Unusable art, scripts and maps", find: findBadAssets, basis: ANALYSES },
  "piece-missing": { title: "Scripts and models", find: findMissingPieces, basis: TOOLS },
  "button-art": { title: "Button pictures", find: findMissingButtons, basis: ANALYSES },
  "unit-unbuildable": { title: "Units with no builder", find: findUnbuildableUnits, basis: ANALYSES },
  "menu-out-of-range": { title: "Buttons on no page", find: findEntriesOutOfRange, basis: ANALYSES },
  "menu-overfull": { title: "Overfull builders", find: findOverfullBuilders, basis: ANALYSES },
  "side-problem": { title: "Sides", find: findSideProblems, basis: ANALYSES },
  "key-misspelt": { title: "Misspelt keys", find: findMisspeltKeys, basis: ANALYSES },
  "bad-value": { title: "Misread values", find: findBadValues, basis: ANALYSES },
  "map-problem": { title: "Maps", find: findMapProblems, basis: TOOLS },
  "tdf-syntax": { title: "Mistakes in text", find: findSyntaxProblems, basis: ANALYSES },
} satisfies Record<string, Rule>;

export type RuleCode = keyof typeof TABLE;
export const RULES: Record<RuleCode, Rule> = TABLE;
export const RULE_CODES = Object.keys(RULES) as RuleCode[];
