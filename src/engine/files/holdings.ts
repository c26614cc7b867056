import { baseName, withoutExtension } from "../../bytes/paths.ts";
import { groupBy } from "../../collections/collections.ts";
import { isMapFile } from "../../game/maps.ts";
import type { Work } from "../../jobs/work.ts";
import { capList, viewOfCopy, type CappedList, type CopyView } from "../views.ts";
import { Workspace } from "../workspace.ts";
import { definitionReport } from "../definitions/definition-reports.ts";

const MAX_NAMED = 12;

/** What is open, in a player's terms. */
export interface Holdings {
  units: CappedList<{ name: string; displayName: string }>;
  maps: CappedList<{ name: string; copy: CopyView }>;
  weapons: number;
  features: number;
}

export async function holdings(workspace: Workspace, _: object, work: Work): Promise<Holdings> {
  const { winners } = await definitionReport(workspace, {}, work);
  const ofKind = groupBy(winners, ({ kind }) => kind);
  const maps = workspace.game.files.listing(({ key }) => isMapFile(key) && key.endsWith(".tnt"), "maps");
  return {
    units: capList(ofKind.get("unit") ?? [], ({ name, displayName }) => ({ name, displayName }), MAX_NAMED),
    maps: capList(
      maps,
      (copy) => ({ name: withoutExtension(baseName(copy.file.path)), copy: viewOfCopy(copy) }),
      MAX_NAMED,
    ),
    weapons: ofKind.get("weapon")?.length ?? 0,
    features: ofKind.get("feature")?.length ?? 0,
  };
}
