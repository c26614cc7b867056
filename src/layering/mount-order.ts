import { foldCase, raiseCase } from "../bytes/letter-case.ts";
import { extensionOf } from "../bytes/paths.ts";
import { KINGDOMS_EXTENSIONS, type KingdomsRule } from "./kingdoms-rules.ts";
import type { Profile } from "./profiles.ts";
import type { Settings } from "./settings.ts";
import { refusalOfContents, refusalOfName, refuse, type Refusal } from "./skip-reasons.ts";
import { sortedBy } from "./sort-order.ts";
import { HPI_SLOTS, type Source } from "./source.ts";

/** "browsed" is a lone archive that is shown although the game would not mount it. */
export type Group = "loose" | "gp3" | "ccx" | "ufo" | "hpi" | "disc" | "late" | "browsed";

export interface Layer {
  source: Source;
  group: Group;
  /** 1 to 10, for the .hpi archives of Total Annihilation's first scan. */
  slot?: number;
}

export interface Skipped extends Refusal {
  source: Source;
}

export interface MountOrder {
  /** From the highest priority to the lowest. */
  layers: Layer[];
  skipped: Skipped[];
}

const PAST_THE_LIMIT: Refusal = refuse(
  "mount-limit",
  "with no disc scan, the game mounts only the first ten .hpi files of its own folder",
);

/** Each archive is either mounted or skipped with the first reason that applies. */
export function orderArchives(
  archives: readonly Source[],
  profile: Profile,
  { discScan, rule }: Settings,
): MountOrder {
  const sound: Source[] = [];
  const skipped: Skipped[] = [];
  for (const source of sortedBy(archives, ({ name }) => `${raiseCase(name)}\0${name}`)) {
    const refusal =
      refusalOfName(source.name, profile, rule) ??
      (source.inspection && refusalOfContents(source.inspection, profile));
    if (refusal) skipped.push({ source, ...refusal });
    else sound.push(source);
  }
  if (profile.game === "kingdoms") return { layers: kingdomsLayers(sound, rule), skipped };

  const inFolder = sound.filter((source) => !source.onDisc);
  const hpis = layersOf(inFolder, "hpi");
  const firstScan = [
    ...(["gp3", "ccx", "ufo"] as const).flatMap((group) => layersOf(inFolder, group)),
    ...hpis.slice(0, HPI_SLOTS).map((layer, index) => ({ ...layer, slot: index + 1 })),
  ];
  const scanOfDisc: Layer[] = [
    ...sound.filter((source) => source.onDisc).map((source): Layer => ({ source, group: "disc" })),
    ...hpis.slice(HPI_SLOTS).map(({ source }): Layer => ({ source, group: "late" })),
  ];
  if (discScan) return { layers: [...firstScan, ...scanOfDisc], skipped };
  return {
    layers: firstScan,
    skipped: [...skipped, ...scanOfDisc.map(({ source }) => ({ source, ...PAST_THE_LIMIT }))],
  };
}

function layersOf(sources: readonly Source[], group: Group): Layer[] {
  return sources.filter(({ name }) => extensionOf(name) === group).map((source) => ({ source, group }));
}

/** By date, a tie goes to the archive that loads first. By name, the last one wins. A disc lies below them all. */
function kingdomsLayers(sources: readonly Source[], rule: KingdomsRule): Layer[] {
  const byName = sortedBy(sources, ({ name }) => foldCase(name));
  const inFolder = byName.filter((source) => !source.onDisc);
  return [
    KINGDOMS_EXTENSIONS[rule].flatMap((group) => layersOf(inFolder, group)),
    byName.filter((source) => source.onDisc).map((source): Layer => ({ source, group: "disc" })),
  ].flatMap((layers) => (rule === "name" ? layers.reverse() : layers));
}
