import { extensionOf } from "../../bytes/paths.ts";
import { PAL_FILE_BYTES } from "../../formats/pal/palette.ts";
import { PALETTE_PATH } from "../../game/art-paths.ts";
import { inspectUsedAssets, type UsedAsset } from "../../game/asset-facts.ts";
import { labelOfUnit, type LoadedGame } from "../../game/loaded-game.ts";
import { usagesOfDefinitions } from "../../game/reference-graph.ts";
import type { Work } from "../../jobs/work.ts";
import { countOf, formatNumber, listOf } from "../../wording/format.ts";
import { asUnit, ownersOf } from "../affected.ts";
import type { RawFinding, Severity } from "../finding.ts";

const KINDS: Record<string, [advice: string, severity: Severity, effect: string]> = {
  pcx: ["Save it as a 256-colour PCX.", "warning", "The picture shows wrongly or not at all."],
  "3do": ["Replace it with an undamaged 3DO.", "error", "The game exits or crashes when it loads the model."],
  cob: ["Compile the script again.", "error", "The game crashes, or the unit does not work."],
  wav: ["Save it as an uncompressed PCM WAV.", "warning", "It plays as noise, or not at all."],
  gaf: ["Replace it with an undamaged GAF.", "warning", "Its pictures do not show, and the game may crash."],
  tnt: ["Replace it with an undamaged map.", "error", "The game exits or crashes when it loads the map."],
};

export async function findBadAssets(loaded: LoadedGame, work: Work): Promise<RawFinding[]> {
  const assets = await inspectUsedAssets(loaded, work);
  const faulty = [...assets.values()].filter(({ fault }) => fault).map(({ copy }) => copy);
  const unusable = loaded.game.files.inListingOrder(faulty).flatMap((copy): RawFinding[] => {
    const { fault = "", role, usage, users } = assets.get(copy.file) as UsedAsset;
    const [advice, usual, effect] = KINDS[extensionOf(copy.file.path)];
    const isExplosion = role === "animation" && usage?.owner === "weapon";
    // Mods use an empty one to blank a page's art.
    const isBlank = copy.file.size === 0 && extensionOf(copy.file.path) === "gaf" && !isExplosion;
    const stopsLaunch = isExplosion || (role === "model" && usage?.owner !== "feature");
    const user =
      usage && usage.owner !== "map"
        ? `, for the ${usage.owner.replace("-", " ")} ${usage.owner === "unit" ? labelOfUnit(loaded, usage.name) : usage.name}`
        : "";
    return [
      {
        subject: copy.file.path,
        severity: isExplosion ? "error" : isBlank ? "note" : usual,
        impact: stopsLaunch ? "launch" : usual === "error" ? "crash" : undefined,
        affected: ownersOf(users),
        message: isBlank
          ? `${copy.file.path} is empty, so it has no pictures.`
          : `The game cannot use ${copy.file.path}${user}: ${fault}. ${isExplosion ? "It exits or crashes when it loads the weapon." : effect}`,
        advice: isBlank ? "You do not need to do anything, unless it was meant to have some." : advice,
        places: [{ copy }],
        cause: copy.file,
      },
    ];
  });
  return [...unusable, ...packedTextures([...assets.values()]), ...shortPalette(loaded)];
}

function packedTextures(assets: UsedAsset[]): RawFinding[] {
  return assets
    .filter(({ role, hasPackedFrames }) => role === "texture" && hasPackedFrames)
    .map(({ copy }) => ({
      subject: copy.file.path,
      severity: "warning",
      message: `${copy.file.path} has compressed frames, which the game does not unpack for a model, so those textures show wrongly.`,
      advice: "Replace those frames in the GAF editor, which stores a texture uncompressed.",
      places: [{ copy }],
    }));
}

function shortPalette({ game }: LoadedGame): RawFinding[] {
  const copy = game.files.winner(PALETTE_PATH);
  if (!copy || copy.file.size >= PAL_FILE_BYTES) return [];
  return [
    {
      subject: PALETTE_PATH,
      severity: "warning",
      message: `The game cannot use ${copy.file.path}: it has ${countOf(copy.file.size, "byte")}, but 256 colours need ${formatNumber(PAL_FILE_BYTES)}.`,
      advice: "Replace it with a complete palette, or remove it.",
      places: [{ copy }],
      cause: copy.file,
    },
  ];
}

export async function findMissingPieces(loaded: LoadedGame, work: Work): Promise<RawFinding[]> {
  const assets = await inspectUsedAssets(loaded, work);
  const usages = await usagesOfDefinitions(loaded, work);
  const { files } = loaded.game;
  const found: RawFinding[] = [];
  for (const unit of loaded.inUse.values()) {
    if (unit.kind !== "unit") continue;
    const [script, model] = ["script", "model"].map((wanted) => {
      const key = usages.get(unit.section)?.find(({ role }) => role === wanted)?.key;
      const copy = key === undefined ? undefined : files.winner(key);
      return copy && assets.get(copy.file);
    });
    const lacking = [...(script?.names ?? [])].filter((name) => model?.names?.has(name) === false);
    if (!script || !model || lacking.length === 0) continue;
    found.push({
      subject: unit.name,
      severity: "warning",
      message: `The script of ${labelOfUnit(loaded, unit.name)} names ${lacking.length === 1 ? "the piece" : "the pieces"} ${listOf(lacking)}, which ${model.copy.file.path} lacks. The script's actions on ${lacking.length === 1 ? "that piece" : "those pieces"} will not show correctly.`,
      advice: "Give the model's pieces the names that the script uses, or compile the script for this model.",
      places: [{ copy: script.copy }, { copy: model.copy }],
      members: lacking,
      affected: [asUnit(unit)],
      sources: [script.copy.source, model.copy.source, unit.copy.source],
    });
  }
  return found;
}
