import type { Values } from "../../../../engine/definitions/unit-details.ts";
import { tdfNumber } from "../../../../formats/tdf/tdf-document.ts";

/** Labels by key in lower case, in the order that they are shown. */
type Labels = Record<string, string>;

export const UNIT_STATS: Labels = {
  maxdamage: "Health",
  buildcostmetal: "Metal cost",
  buildcostenergy: "Energy cost",
  buildcost: "Cost",
  buildtime: "Build time",
  speed: "Speed",
  turnrate: "Turn rate",
  sightdistance: "Sight",
  radardistance: "Radar",
  sonardistance: "Sonar",
  workertime: "Build power",
  energymake: "Makes energy",
  energyuse: "Uses energy",
  metalmake: "Makes metal",
  energystorage: "Stores energy",
  metalstorage: "Stores metal",
};

export const WEAPON_STATS: Labels = {
  damage: "damage",
  range: "range",
  reloadtime: "reload",
  areaofeffect: "area",
  id: "ID",
};

export const CORPSE_STATS: Labels = { metal: "metal", energy: "energy", damage: "health" };

/** The numbers as the game reads them, without those that are 0 or absent. */
export function statsOf(values: Values | undefined, labels: Labels): [label: string, value: string][] {
  return Object.entries(labels).flatMap(([key, label]): [string, string][] => {
    const value = tdfNumber(values?.get(key) ?? "");
    return value ? [[label, value.toLocaleString("en", { maximumFractionDigits: 4 })]] : [];
  });
}
