import { fieldValue, findField, tdfNumber } from "../../formats/tdf/tdf-document.ts";
import { definitionKey } from "../../game/definition-files.ts";
import type { Definition } from "../../game/definitions.ts";
import type { LoadedGame } from "../../game/loaded-game.ts";
import { listOf } from "../../wording/format.ts";
import type { RawFinding } from "../finding.ts";

/** Only wrecks: the base game has hundreds of other features that turn into themselves on purpose. */
export function findWreckLoops(loaded: LoadedGame): RawFinding[] {
  const featureAt = ({ section }: Definition, key: string): Definition | undefined =>
    loaded.inUse.get(definitionKey("feature", fieldValue(section, key) ?? ""));
  const found: RawFinding[] = [];
  const visited = new Set<Definition>();
  for (const unit of loaded.inUse.values()) {
    const chain: Definition[] = [];
    let wreck = unit.kind === "unit" ? featureAt(unit, "Corpse") : undefined;
    for (; wreck && !visited.has(wreck); wreck = featureAt(wreck, "featuredead")) {
      chain.push(wreck);
      visited.add(wreck);
    }
    if (!wreck || !chain.includes(wreck)) continue;
    const loop = chain.slice(chain.indexOf(wreck));
    // A smudge at the end of the chain is meant to stay.
    if (
      wreck !== chain[0] &&
      !loop.some(({ section }) => tdfNumber(fieldValue(section, "blocking") ?? "") !== 0)
    )
      continue;
    const through = loop.length > 1 ? `, by way of ${listOf(loop.slice(1).map(({ name }) => name))}` : "";
    found.push({
      subject: wreck.name,
      severity: "note",
      message: `The wreck ${wreck.name} turns into itself when it is destroyed${through}, so shooting it never clears the ground.`,
      advice: "Make its featuredead a heap, or remove that line.",
      places: loop.map(({ copy, section }) => ({ copy, line: findField(section, "featuredead")?.line })),
    });
  }
  return found;
}
