import { sumOf } from "../../collections/collections.ts";
import { isBaseArchive } from "../../layering/game-names.ts";
import type { Group } from "../../layering/mount-order.ts";
import type { Profile } from "../../layering/profiles.ts";
import type { Refusal } from "../../layering/skip-reasons.ts";
import { isWhollyHidden, scoresOf } from "../../layering/source-scores.ts";
import type { Source } from "../../layering/source.ts";
import type { Workspace } from "../workspace.ts";

export interface SourceView {
  id: string;
  kind: Source["kind"];
  name: string;
  onDisc: boolean;
  isBase: boolean;
  /** Whether its directory could be read. */
  canBrowse: boolean;
  files: number;
  /** Only where it is among the layers. */
  layer?: { group: Group; slot?: number; won: number; lost: number; unique: number; isHidden: boolean };
  refusal?: Refusal;
}

export interface Overview {
  profile: Profile;
  detectedProfile: Profile;
  files: number;
  bytes: number;
  conflicts: number;
  /** Paths on which the two Kingdoms rules disagree. */
  disagreements: number;
  mounted: SourceView[];
  skipped: SourceView[];
  off: SourceView[];
  nested: SourceView[];
}

export function overview(workspace: Workspace): Overview {
  const { profile, detectedProfile, files, layers, skipped, off } = workspace.game;
  const scores = scoresOf(files);
  const view = (source: Source): SourceView => ({
    id: source.id,
    kind: source.kind,
    name: source.name,
    onDisc: source.onDisc ?? false,
    isBase: isBaseArchive(source, profile),
    canBrowse: !source.inspection?.error,
    files: source.files.length,
  });
  return {
    profile,
    detectedProfile,
    files: files.byKey.size,
    bytes: sumOf(files.byKey.values(), ({ copies }) => copies[0].file.size),
    conflicts: sumOf(files.byKey.values(), ({ copies }) => Number(copies.length > 1)),
    disagreements: sumOf(files.byKey.values(), ({ rivalWinner }) => Number(rivalWinner !== undefined)),
    mounted: layers.flatMap(({ source, group, slot }) => {
      const score = scores.get(source);
      if (!score || group === "browsed") return [];
      const { won, lost, unique } = score;
      return [
        { ...view(source), layer: { group, slot, won, lost, unique, isHidden: isWhollyHidden(score) } },
      ];
    }),
    skipped: skipped.map(({ source, ...refusal }) => ({ ...view(source), refusal })),
    off: off.map(view),
    nested: workspace.nestedSources.map(view),
  };
}
