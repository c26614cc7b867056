// An archive lists each folder's contents together, while a game lists archive after archive. So files
// from several sources may not fit any one stored order, and a definition can get a different winner.
import { foldCase } from "../bytes/letter-case.ts";
import { getOrCreate } from "../collections/collections.ts";
import type { GameFile } from "../formats/hapi/archive.ts";
import {
  buildFolderTree,
  filesOfTree,
  putFilesFirst,
  type TreeFolder,
  type TreeNode,
} from "../formats/hapi/folder-tree.ts";
import { changedDefinitions, type DefinitionChange } from "../game/changes.ts";
import { definitionKindOf } from "../game/definition-files.ts";
import { rankDefinitions, readDefinitionFiles, type NamedDefinitions } from "../game/definitions.ts";
import type { Work } from "../jobs/work.ts";
import type { Profile } from "../layering/profiles.ts";
import { inLooseOrder } from "../layering/sort-order.ts";
import type { Copy } from "../layering/source.ts";

/** Where the files are going. A folder on disk has no order of its own. */
export type Destination = "v1" | "v2" | "folder";

export interface StoredOrder {
  files: GameFile[];
  /** Worked out again on the result. */
  changes: DefinitionChange[];
}

/** Orders `copies`, given as the game lists them, so that every winner that can stay does. */
export async function planStoredOrder(
  copies: readonly Copy[],
  destination: Destination,
  profile: Profile,
  work: Work,
): Promise<StoredOrder> {
  const definers = copies.filter(({ file }) => definitionKindOf(file.path, profile));
  const lastAt = (all: readonly Copy[]): Map<string, Copy> =>
    new Map(all.map((copy) => [foldCase(copy.file.path), copy]));
  const found = lastAt(definers);
  const winners = definers.filter((copy) => found.get(foldCase(copy.file.path)) === copy);
  const listed = await readDefinitionFiles(winners, profile, work);
  const before = rankDefinitions(listed);
  const byFile = new Map(listed.map((each) => [each.copy.file, each]));
  const toFinding = (files: GameFile[]): StoredOrder => ({
    files,
    changes: changedDefinitions(before, rankDefinitions(files.flatMap((file) => byFile.get(file) ?? []))),
  });

  const given = copies.map((copy) => copy.file);
  if (destination === "folder") return { ...toFinding(inLooseOrder([...byFile.keys()])), files: given };

  await work.job.pause();
  const root = buildFolderTree(given);
  const filesComeFirst = destination === "v2";
  if (filesComeFirst) putFilesFirst(root);
  const natural = toFinding(filesOfTree(root));
  if (natural.changes.length === 0) return natural;

  const order = new SiblingOrder(root, filesComeFirst);
  order.keepTwins(copies, lastAt(copies));
  for (const named of before.values()) {
    order.keepWinner(named);
    await work.job.pause();
  }
  order.sort(root);
  if (filesComeFirst) putFilesFirst(root);
  return toFinding(filesOfTree(root));
}

/** Which of a folder's children must come before which. */
class SiblingOrder {
  private readonly earlier = new Map<TreeNode, Set<TreeNode>>();
  /** From the top folder down to the file. */
  private readonly trails = new Map<GameFile, TreeNode[]>();

  constructor(
    root: TreeFolder,
    private readonly filesComeFirst: boolean,
  ) {
    const walk = (folder: TreeFolder, trail: TreeNode[]): void => {
      for (const child of folder.children) {
        if (child.file) this.trails.set(child.file, [...trail, child]);
        else walk(child, [...trail, child]);
      }
    };
    walk(root, []);
  }

  /** Of two entries with one name, the one that the game finds must stay the last. */
  keepTwins(copies: readonly Copy[], found: Map<string, Copy>): void {
    for (const { file } of copies) this.require(file, [(found.get(foldCase(file.path)) as Copy).file]);
  }

  keepWinner({ winner, ignored }: NamedDefinitions): void {
    const losers = ignored.map(({ copy }) => copy.file);
    if (winner) this.require(winner.copy.file, losers);
  }

  /** Moves as little as the requirements allow. */
  sort(folder: TreeFolder): void {
    const placed = new Set<TreeNode>();
    const waiting = folder.children.toReversed();
    while (waiting.length > 0) {
      const first = [...(this.earlier.get(waiting[waiting.length - 1]) ?? [])].filter(
        (node) => !placed.has(node),
      );
      if (first.length === 0) placed.add(waiting.pop() as TreeNode);
      for (const node of first.reverse()) waiting.push(node);
    }
    folder.children = [...placed];
    for (const child of placed) if (!child.file) this.sort(child);
  }

  /** Puts `first` before all of `others`, unless that contradicts what is required already. */
  private require(first: GameFile, others: readonly GameFile[]): void {
    const pairs = others.filter((other) => other !== first).map((other) => this.fork(first, other));
    const isPossible = pairs.every(
      ([a, b]) => !(this.filesComeFirst && !a.file && b.file) && !this.mustFollow(a, b),
    );
    if (isPossible) for (const [a, b] of pairs) getOrCreate(this.earlier, b, () => new Set()).add(a);
  }

  /** The two siblings at which the ways to two files part. */
  private fork(a: GameFile, b: GameFile): [TreeNode, TreeNode] {
    const [left, right] = [this.trails.get(a), this.trails.get(b)] as TreeNode[][];
    const depth = left.findIndex((node, index) => node !== right[index]);
    return [left[depth], right[depth]];
  }

  private mustFollow(node: TreeNode, other: TreeNode): boolean {
    const reached = new Set([node]);
    for (const each of reached) for (const before of this.earlier.get(each) ?? []) reached.add(before);
    return reached.has(other);
  }
}
