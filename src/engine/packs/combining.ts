import { HpiError } from "../../bytes/error.ts";
import { foldCase, isSameName } from "../../bytes/letter-case.ts";
import type { ByteSink, ByteSource } from "../../bytes/source.ts";
import { distinct, groupBy, sumOf } from "../../collections/collections.ts";
import {
  combine,
  contentsOfMod,
  isReadme,
  type Combined,
  type CombineRequest,
  type ModToPack,
} from "./combine.ts";
import { requireWhole } from "../../export/packs/pack-report.ts";
import type { Choice, Pack, PackTarget } from "../../export/packs/pack.ts";
import { safeName } from "../../export/safe-paths.ts";
import type { GameFile } from "../../formats/hapi/archive.ts";
import { writeArchive } from "../../formats/hapi/write-archive.ts";
import { baseGameOf, withOnTop } from "../../game/base-game.ts";
import { labelOfUnit, loadGame } from "../../game/loaded-game.ts";
import type { Work } from "../../jobs/work.ts";
import { isBaseArchiveName } from "../../layering/game-names.ts";
import { filesOf } from "../../layering/merged-files.ts";
import { mountGame, type MountedGame } from "../../layering/mount-game.ts";
import { orderArchives } from "../../layering/mount-order.ts";
import { sortedBy } from "../../layering/sort-order.ts";
import { plannedArchive, type Source } from "../../layering/source.ts";
import { save, type Saved } from "../export/saving.ts";
import type { NamedInput } from "../open/named-input.ts";
import { Workspace } from "../workspace.ts";
import type { PackFor } from "./destinations.ts";

export interface PackRequest extends Pick<CombineRequest, "units" | "maps" | "except" | "name"> {
  /** Of archives, and of the draft. */
  ids: string[];
  packFor?: PackFor;
}

/** Each field is a promise to scripts. */
export interface PackReport extends Pick<
  Combined,
  "units" | "maps" | "changes" | "warnings" | "leftOut" | "failures"
> {
  files: string[];
}

export function reportOfPack({
  units,
  maps,
  files,
  changes,
  warnings,
  leftOut,
  failures,
}: Combined): PackReport {
  return {
    units,
    maps,
    files: [...files.values()].map(({ file }) => file.path),
    changes,
    warnings,
    leftOut,
    failures: failures.map(({ name, reason }) => ({ name, reason: reason.replace(/\.?$/, ".") })),
  };
}

/** Files as the archive that they would be. */
function asArchive(name: string, files: readonly GameFile[]): Source {
  return { ...plannedArchive(`packed ${name}`, name, 1, files), kind: "archive" };
}

/** `game` has none of the mods. Without a base game, a folder that `isNamedAsBase` is taken as it is. */
async function destinationIn(
  game: MountedGame,
  packFor: PackFor | undefined,
  work: Work,
  isNamedAsBase = false,
): Promise<PackTarget> {
  if (game.profile.game !== "ta")
    throw new HpiError("unsupported", "Packs can be made only for Total Annihilation.");
  const beside = await loadGame(game, work);
  const hasBase = beside.hasBaseGame || game.files.sources.some(beside.isStock);
  const isOnBase = packFor !== "install" && (hasBase || !isNamedAsBase);
  return isOnBase
    ? { beside, into: await baseGameOf(beside, work) }
    : { beside, into: beside, label: "this install" };
}

function without(game: MountedGame, isLeftOut: (source: Source) => boolean): MountedGame {
  const sources = game.files.sources.filter((source) => !isLeftOut(source));
  return mountGame(sources, { ...game.settings, profile: game.profile });
}

/** For mods that were each opened by themselves. They count in the order that the game would mount them. */
export async function combineOpened(
  { game }: Workspace,
  opened: readonly { workspace: Workspace; input: NamedInput }[],
  { packFor, ...request }: Omit<PackRequest, "ids">,
  work: Work,
): Promise<Combined> {
  const mods = opened.flatMap(({ workspace, input }) =>
    workspace.openedSources.flatMap((source): ModToPack[] => {
      if (source.inspection?.error) throw source.inspection.error;
      const { profile } = workspace.game;
      if (source.files.length === 0) return [];
      return [
        {
          source: source.kind === "loose" ? asArchive(input.name, source.files) : source,
          profile,
        },
      ];
    }),
  );
  const byName = sortedBy(mods, ({ source }) => foldCase(source.name));
  const { layers } = orderArchives(
    byName.map(({ source }) => source),
    game.profile,
    game.settings,
  );
  const inOrder = distinct([
    ...layers.flatMap(({ source }) => byName.filter((mod) => mod.source === source)),
    ...byName,
  ]);
  // The pack takes the place of the mods, and of an earlier build of itself.
  const names = new Set([request.name, ...mods.map(({ source }) => source.name)].map(foldCase));
  const rest = without(game, ({ name }) => names.has(foldCase(name)) && !isBaseArchiveName(name));
  return combine({ ...request, mods: inOrder }, await destinationIn(rest, packFor, work, true), work);
}

/** The draft's versions of an archive's files go with that archive, and its other files are a mod of their own. */
function modsOf(workspace: Workspace, ids: readonly string[]): ModToPack[] {
  const { game, gameWithoutDraft, folder } = workspace;
  const chosen = ids.map((id) => workspace.source(id));
  const archives = distinct([...game.files.sources, ...chosen]).filter(
    (each) => chosen.includes(each) && each.kind !== "draft",
  );
  const draft = chosen.find(({ kind }) => kind === "draft");
  const ownerOf = ({ path }: GameFile): Source | undefined =>
    archives.find((source) => source === gameWithoutDraft.files.winner(path)?.source);
  const byOwner = groupBy(draft?.files ?? [], ownerOf);
  const own = byOwner.get(undefined) ?? [];
  const names = new Set(archives.map(({ name }) => foldCase(name)));
  const downloads = (folder?.downloads ?? []).filter(({ inputs }) =>
    inputs.some(({ path }) => names.has(foldCase(path))),
  );
  return [
    ...(draft && own.length > 0 ? [{ source: { ...draft, files: own }, patch: draft }] : []),
    ...archives.map((source) => ({
      source,
      patch: draft && {
        ...draft,
        files: [...(byOwner.get(source) ?? []), ...own.filter(({ path }) => !filesOf(source).find(path))],
      },
    })),
    ...downloads.map(({ title, inputs }) => ({
      source: asArchive(
        title,
        inputs.filter(({ path }) => isReadme(path)),
      ),
    })),
  ];
}

async function combineChosen(
  workspace: Workspace,
  { ids, packFor, ...request }: PackRequest,
  work: Work,
): Promise<Combined> {
  const name = safeName(request.name);
  const isReplaced = (source: Source): boolean =>
    ids.includes(source.id) || (isSameName(source.name, name) && !isBaseArchiveName(name));
  const rest = without(workspace.gameWithoutDraft, isReplaced);
  const target = await destinationIn(rest, packFor, work);
  return combine({ ...request, name, mods: modsOf(workspace, ids) }, target, work);
}

/** What can be chosen of these archives. */
export async function packChoices(
  workspace: Workspace,
  { ids }: { ids: string[] },
  work: Work,
): Promise<{ kind: Choice["kind"]; name: string; label: string }[]> {
  const sources = ids.map((id) => workspace.source(id));
  const loaded = await loadGame(withOnTop(workspace.game, sources), work);
  const choices = await contentsOfMod(loaded, sources, work);
  return sortedBy(choices, ({ kind, name }) => foldCase(`${Number(kind === "map")}${name}`)).map((each) => ({
    ...each,
    label: each.kind === "unit" ? labelOfUnit(loaded, each.name) : `${each.name} (map)`,
  }));
}

export async function previewPack(
  workspace: Workspace,
  request: PackRequest,
  work: Work,
): Promise<PackReport> {
  return reportOfPack(await combineChosen(workspace, request, work));
}

export async function savePack(workspace: Workspace, request: PackRequest, work: Work): Promise<Saved> {
  const pack = requireWhole(await combineChosen(workspace, request, work));
  const size = sumOf(pack.files.values(), ({ file }) => file.size);
  return save(workspace, request.name, size, work, async (output, writing) => {
    await writePack(output, pack, writing);
  });
}

export function writePack(sink: ByteSink, { files }: Pack, work: Work): Promise<ByteSource> {
  return writeArchive({ files: [...files.values()].map(({ file }) => file) }, sink, { format: "v1" }, work);
}
