import { foldCase } from "../../bytes/letter-case.ts";
import { distinct } from "../../collections/collections.ts";
import { excerpt } from "../../formats/tdf/tdf-problems.ts";
import { inspectAsset, inspectUsedAssets, type UsedAsset } from "../../game/asset-facts.ts";
import type { LoadedGame } from "../../game/loaded-game.ts";
import type { Work } from "../../jobs/work.ts";
import { nameOfCopy, type Copy } from "../../layering/source.ts";
import { countOf, listOf } from "../../wording/format.ts";
import { ownersOf } from "../affected.ts";
import type { RawFinding } from "../finding.ts";

async function modelsInUse(loaded: LoadedGame, work: Work): Promise<UsedAsset[]> {
  return [...(await inspectUsedAssets(loaded, work)).values()].filter(({ faces }) => faces);
}

/** Mods lean on the base game's textures, so nothing can be said without it. */
export async function findMissingTextures(loaded: LoadedGame, work: Work): Promise<RawFinding[]> {
  if (!loaded.hasBaseGame) return [];
  const { files } = loaded.game;
  const assets = [...(await inspectUsedAssets(loaded, work)).values()];
  const gafs = assets.filter(({ role }) => role === "texture");
  // One that cannot be read is another rule's, and may be the one that has it.
  if (gafs.some(({ fault, copy }) => fault && copy.file.size > 0)) return [];
  const known = new Set(gafs.flatMap(({ names = [] }) => [...names]));
  const lacking = (await modelsInUse(loaded, work))
    .map((model) => ({
      model,
      names: model.faces?.textures.filter((name) => !known.has(foldCase(name))) ?? [],
    }))
    .filter(({ names }) => names.length > 0);

  const hiders = new Map<string, Copy>();
  for (const { copy } of lacking.length > 0 ? gafs : []) {
    for (const { file } of files.find(copy.file.path)?.copies.slice(1) ?? [])
      for (const name of (await inspectAsset(file, work)).names ?? []) hiders.set(name, copy);
  }
  return lacking.map(({ model: { copy, users }, names }) => {
    const hider = names.map((name) => hiders.get(foldCase(name))).find(Boolean);
    const [textures, it] = names.length === 1 ? ["texture", "it"] : ["textures", "them"];
    const why = hider ? `${nameOfCopy(hider)} hides the file that has ${it}` : `no GAF in textures has ${it}`;
    return {
      subject: copy.file.path,
      members: names,
      severity: "warning",
      message: `${copy.file.path} uses the ${textures} ${listOf(names.map((name) => excerpt(name)))}, and ${why}. Those faces are drawn in one flat colour.`,
      advice: hider
        ? `Rename ${hider.file.path}, so that it hides nothing.`
        : "Install the archive that has the texture, or give the faces another one.",
      places: hider ? [{ copy: hider }, { copy }] : [{ copy }],
      sources: [(hider ?? copy).source],
      affected: ownersOf(users),
    };
  });
}

export async function findUndrawnFaces(loaded: LoadedGame, work: Work): Promise<RawFinding[]> {
  return (await modelsInUse(loaded, work)).flatMap(({ copy, users, faces }): RawFinding[] => {
    const pieces = faces?.undrawnFaces ?? [];
    if (pieces.length === 0) return [];
    return [
      {
        subject: copy.file.path,
        members: pieces,
        severity: "warning",
        message: `The game does not draw ${countOf(pieces.length, "face")} of ${copy.file.path}, in ${listOf(distinct(pieces).map((name) => excerpt(name)))}: a textured face must have exactly four corners.`,
        advice: "Repeat the last corner of a triangle, and split a larger face.",
        places: [{ copy }],
        affected: ownersOf(users),
        mergesFrom: 2,
      },
    ];
  });
}
