import { HpiError } from "../../bytes/error.ts";
import { foldCase } from "../../bytes/letter-case.ts";
import { groupBy, getOrCreate } from "../../collections/collections.ts";
import { changelogAsMarkdown, describeChange, titlesAmong, unnoticedLines } from "../../compare/changelog.ts";
import { compareSides, lobbyBasis, type Diff } from "../../compare/compare-sides.ts";
import { diffDefinitions, type DefinitionDiff } from "../../compare/definition-diff.ts";
import type { FileDiff } from "../../compare/file-diff.ts";
import type { Mismatch } from "../../compare/lobby-mismatches.ts";
import { laidOver, type Side } from "../../compare/sides.ts";
import { packageUnit } from "../../export/packages/package-unit.ts";
import type { GameFile } from "../../formats/hapi/archive.ts";
import { findIdentical } from "../../formats/hapi/compare-files.ts";
import { rankDefinitions, readDefinitionFiles } from "../../game/definitions.ts";
import { effectiveDefinition, loadGame } from "../../game/loaded-game.ts";
import { cached, cachedAsync, cacheStore } from "../../jobs/result-cache.ts";
import type { Work } from "../../jobs/work.ts";
import { mountGame, type MountedGame } from "../../layering/mount-game.ts";
import { versionFor } from "../../layering/skip-reasons.ts";
import { labelOfSource, plannedArchive, type Copy } from "../../layering/source.ts";
import { NO_WHAT_IFS, withSwitch, type WhatIfs } from "../../layering/what-ifs.ts";
import { capList, viewOfCopy, type CappedList, type CopyView } from "../views.ts";
import { Workspace, type CopyRef } from "../workspace.ts";
import { listOf } from "../../wording/format.ts";
import { addGameFiles, type DraftAddition, type OnConflict } from "../draft/draft-files.ts";
import type { Saved } from "../export/saving.ts";
import { fingerprintFile } from "./fingerprint-file.ts";

/** "folder" is without the draft, and "opened" is one of `workspace.sides`. */
export type SideRef =
  | { kind: "folder" | "withDraft"; label: string }
  | { kind: "switched"; label: string; whatIfs: WhatIfs }
  | { kind: "source"; id: string }
  | { kind: "opened"; id: number };

export interface CompareRequest {
  before: SideRef;
  after: SideRef;
  isPatch: boolean;
}

export interface FileDiffView extends Omit<FileDiff, "before" | "after"> {
  before?: CopyView;
  after?: CopyView;
}

export interface DefinitionDiffView extends DefinitionDiff {
  title: string;
  summary: string;
  /** The file that defines it on each side. */
  before?: CopyView;
  after?: CopyView;
}

export interface DiffView extends Pick<
  Diff,
  "labels" | "hasFingerprint" | "hasLobby" | "isBetweenPlayers" | "caveats" | "notices"
> {
  /** Whether anything differs, whatever the query. */
  differs: boolean;
  definitions: CappedList<DefinitionDiffView>;
  files: CappedList<FileDiffView>;
  layoutOnly: CappedList<FileDiffView>;
  advice: CappedList<string>;
  disabledUnits: CappedList<Mismatch>;
  mismatchedMaps: CappedList<Mismatch>;
  unnoticed: CappedList<string>;
  lobbyBasis: string;
}

/** By the source or the game that it is made of, and then by how it is mounted. */
const knownSides = cached(() => new Map<string, Side>());

function sideOf(workspace: Workspace, ref: SideRef, work: Work): Side {
  if (ref.kind === "opened") {
    const side = workspace.sides.get(ref.id);
    if (!side) throw new HpiError("not-found", "That side is no longer open. Choose it again.");
    return side;
  }
  if (ref.kind === "switched") {
    const { gameOnDisk, openedSources } = workspace;
    return getOrCreate(knownSides(gameOnDisk, work), JSON.stringify(ref), () => ({
      label: ref.label,
      game: mountGame(openedSources, gameOnDisk.settings, ref.whatIfs, gameOnDisk),
    }));
  }
  if (ref.kind !== "source")
    return { label: ref.label, game: ref.kind === "folder" ? workspace.gameWithoutDraft : workspace.game };
  const source = workspace.source(ref.id);
  const { settings, profile } = workspace.game;
  return getOrCreate(knownSides(source, work), JSON.stringify(profile), () => ({
    label: labelOfSource(source),
    game: mountGame([source], { ...settings, profile }, withSwitch(NO_WHAT_IFS, source, true)),
  }));
}

interface Pairing {
  before: Side;
  after: Side;
  isPatch: boolean;
}

const lastPairing = cacheStore((): { pairing?: Pairing } => ({}));
const diffOfPairing = cachedAsync(({ before, after, isPatch }: Pairing, work: Work) =>
  compareSides(before, after, isPatch, work),
);

function isSameSide(a: Side, b: Side): boolean {
  return a === b || (a.label === b.label && "game" in a && "game" in b && a.game === b.game);
}

function pairingOf(workspace: Workspace, { isPatch, ...refs }: CompareRequest, work: Work): Pairing {
  const [before, after] = [refs.before, refs.after].map((ref) => sideOf(workspace, ref, work));
  const last = lastPairing(work);
  const { pairing } = last;
  if (pairing?.isPatch === isPatch && isSameSide(pairing.before, before) && isSameSide(pairing.after, after))
    return pairing;
  return (last.pairing = { before, after, isPatch });
}

/** `query` is any part of a line. Each list has its first `count`. */
export async function compare(
  workspace: Workspace,
  { query, count, ...request }: CompareRequest & { query: string; count: number },
  work: Work,
): Promise<DiffView> {
  const diff = await diffOfPairing(pairingOf(workspace, request, work), work);
  const { labels, hasFingerprint, hasLobby, isBetweenPlayers, caveats, notices, multiplayer, games } = diff;
  const wanted = query.trim().toLowerCase().replaceAll("\\", "/");
  const listed = <T, V>(all: T[], textOf: (item: T) => string, view: (item: T) => V): CappedList<V> =>
    capList(wanted ? all.filter((item) => textOf(item).toLowerCase().includes(wanted)) : all, view, count);
  const viewsOf = (before?: Copy, after?: Copy): Pick<FileDiffView, "before" | "after"> => ({
    before: before && viewOfCopy(before),
    after: after && viewOfCopy(after),
  });
  const files = (isLayout: boolean): CappedList<FileDiffView> =>
    listed(
      diff.files.filter(({ remark }) => (remark === "layout") === isLayout),
      ({ path, change }) => `${path} ${change}`,
      ({ before, after, ...rest }) => ({ ...rest, ...viewsOf(before, after) }),
    );
  const lineOf = ({ name, why }: Mismatch): string => `${name} ${why}`;
  const mismatches = (all: Mismatch[]): CappedList<Mismatch> => listed(all, lineOf, (each) => each);
  const titleOf = titlesAmong(diff.definitions);
  return {
    labels,
    hasFingerprint,
    hasLobby,
    isBetweenPlayers,
    caveats,
    notices,
    differs: diff.files.length + diff.definitions.length > 0,
    definitions: listed(
      diff.definitions,
      (each) => `${each.kind} ${each.name} ${each.displayName} ${describeChange(each)}`,
      (each) => {
        const [before, after] = games.map(
          (loaded) => loaded && effectiveDefinition(loaded, each.kind, each.name)?.copy,
        );
        return { ...each, title: titleOf(each), summary: describeChange(each), ...viewsOf(before, after) };
      },
    ),
    files: files(false),
    layoutOnly: files(true),
    advice: listed(diff.advice, String, String),
    disabledUnits: mismatches(multiplayer.units),
    mismatchedMaps: mismatches(multiplayer.maps),
    unnoticed: listed(unnoticedLines(multiplayer), String, String),
    lobbyBasis: lobbyBasis(hasLobby),
  };
}

export async function saveChangelog(
  workspace: Workspace,
  request: CompareRequest,
  work: Work,
): Promise<Saved> {
  const diff = await diffOfPairing(pairingOf(workspace, request, work), work);
  return { name: "changelog.md", blob: new Blob([changelogAsMarkdown(diff)]), renamed: [] };
}

export async function saveFingerprint(workspace: Workspace, _: object, work: Work): Promise<Saved> {
  const { bytes } = await fingerprintFile(workspace, work);
  return { name: "fingerprint.json", blob: new Blob([bytes]), renamed: [] };
}

/** The fields in which the definitions of two copies differ. Undefined for files that hold none. */
export async function compareFields(
  workspace: Workspace,
  { refs }: { refs: [CopyRef, CopyRef] },
  work: Work,
): Promise<CappedList<DefinitionDiffView> | undefined> {
  const copies = refs.map((ref) => workspace.copy(ref));
  const files = await readDefinitionFiles(copies, workspace.game.profile, work);
  if (files.length < 2 || files.some(({ document }) => document.error)) return undefined;
  const [before, after] = files.map((file) =>
    [...rankDefinitions([file]).values()].flatMap(({ winner }) => winner ?? []),
  );
  const diffs = diffDefinitions(before, after);
  const titleOf = titlesAmong(diffs);
  return capList(diffs, (each) => ({ ...each, title: titleOf(each), summary: describeChange(each) }));
}

export interface Taking extends CompareRequest {
  from: "before" | "after";
  paths: string[];
  /** Each comes with what it needs. */
  units: string[];
  onConflict?: OnConflict;
}

/** Puts files and units of one side into the draft, as one undo step. */
export async function takeIntoDraft(
  workspace: Workspace,
  { from, paths, units, onConflict, ...request }: Taking,
  work: Work,
): Promise<DraftAddition> {
  const { games, labels } = await diffOfPairing(pairingOf(workspace, request, work), work);
  const loaded = games[from === "before" ? 0 : 1];
  if (!loaded) throw new HpiError("bad-option", "A fingerprint has no files to take.");
  const files = new Map<string, GameFile>();
  const notes: string[] = [];
  for (const path of paths) {
    const file = loaded.game.files.winner(path)?.file;
    if (file) files.set(foldCase(path), file);
    else notes.push(`${labels[from]} has no ${path}.`);
  }
  const { game } = workspace;
  for (const name of units) {
    const unit = effectiveDefinition(loaded, "unit", name);
    if (!unit) {
      notes.push(`${labels[from]} has no unit ${name}.`);
      continue;
    }
    // Over what has been taken so far, so that no two units get one weapon ID or one button.
    const taken = mountGame(
      [plannedArchive("taken", "taken.ufo", versionFor(game.profile), [...files.values()])],
      { ...game.settings, profile: game.profile },
    );
    const into = files.size > 0 ? laidOver(game, taken) : game;
    const modPackage = await packageUnit(loaded, unit, work, await loadGame(into, work));
    const needed = [...modPackage.files.values()].map(({ file }) => file);
    for (const file of await withoutIdentical(needed, into, work)) files.set(foldCase(file.path), file);
    const missing = [...groupBy(modPackage.missing, ({ role }) => role)].map(([role, own]) => {
      const names = own.map((each) => each.name);
      return `Neither side has its ${role}${own.length > 1 ? "s" : ""}, ${listOf(names, 5)}.`;
    });
    notes.push(...[...modPackage.notes, ...missing].map((note) => `${name}: ${note}`));
  }
  const addition = await addGameFiles(workspace, [...files.values()], onConflict, work);
  return { ...addition, notes };
}

async function withoutIdentical(files: GameFile[], game: MountedGame, work: Work): Promise<GameFile[]> {
  function withWinner(file: GameFile): [GameFile, GameFile] | undefined {
    const own = game.files.winner(file.path)?.file;
    return own && [file, own];
  }
  const identical = await findIdentical(files, withWinner, work);
  return files.filter((file) => !identical.has(file));
}
