import { HpiError } from "../../bytes/error.ts";
import { foldCase } from "../../bytes/letter-case.ts";
import { decodeText } from "../../bytes/text.ts";
import type { Archive, ArchiveEntry } from "./archive.ts";
import { LIMITS, requireCount, requireSize } from "./limits.ts";

/** A folder that is being read. */
export interface WalkedFolder {
  parent?: WalkedFolder;
  depth: number;
  /** Its path's parts, once they have been needed. */
  names?: string[];
  /** Where its path lies among all the paths, with a closing slash but at the root. */
  start: number;
  end: number;
  hasSlashInName: boolean;
}

export const ROOT: WalkedFolder = { depth: 0, start: 0, end: 0, hasSlashInName: false };

const SLASH = 0x2f;
/** Enough for most archives. No two walks run at once. */
const SHARED_ROOM = new Uint8Array(64 * 1024);

export function badDirectory(reason: string): HpiError {
  return new HpiError("bad-directory", reason);
}

/** Whether it was not there yet. */
function addNew<T>(set: Set<T>, item: T): boolean {
  const { size } = set;
  return set.add(item).size > size;
}

/**
 * What reading a directory takes in both versions: names, paths, and guards against loops and floods.
 * All paths are laid end to end, and decoded and folded as one text, which is much quicker than each by itself.
 */
export class DirectoryWalk {
  private paths = SHARED_ROOM;
  private length = 0;
  /** Of the path that was added last. */
  private start = 0;
  private hasSlashInName = false;
  /** The start and the end of each path. */
  private readonly entryPlaces: number[] = [];
  private readonly folderPlaces: number[] = [];
  private readonly visitedRecords = new Set<number>();
  private entryCount = 0;

  constructor(
    private readonly archive: Archive,
    private readonly nameBlock: Uint8Array,
    private readonly firstNameOffset: number,
    /** How many entries the directory has bytes for. Folders that share a list could claim far more. */
    private readonly roomForEntries: number,
  ) {}

  /** Call for each folder record, before reading its entries. */
  visit(folder: WalkedFolder, record: number, entryCount: number): void {
    if (!addNew(this.visitedRecords, record))
      throw badDirectory(`the folder record at byte ${record} is reached twice`);
    requireCount((this.entryCount += entryCount), LIMITS.entries, "the number of entries");
    if (this.entryCount > this.roomForEntries)
      throw badDirectory("its folders list more entries than the directory has room for");
    if (entryCount === 0 && folder !== ROOT) this.archive.emptyFolders.push(this.namesOf(folder));
  }

  subfolder(parent: WalkedFolder, nameOffset: number): WalkedFolder {
    this.addPath(parent, nameOffset);
    requireCount(parent.depth + 1, LIMITS.depth, "the depth of folders");
    const { start, hasSlashInName } = this;
    this.folderPlaces.push(start, this.length);
    this.paths[this.length++] = SLASH;
    return { parent, depth: parent.depth + 1, start, end: this.length, hasSlashInName };
  }

  /** Call before adding each entry, whose path `finish` fills in. Gives its `names`. */
  nameEntry(folder: WalkedFolder, nameOffset: number): string[] | undefined {
    this.addPath(folder, nameOffset);
    this.entryPlaces.push(this.start, this.length);
    if (!this.hasSlashInName) return undefined;
    return [...this.namesOf(folder), this.nameIn(folder, this.start, this.length)];
  }

  finish(): void {
    const { archive, entryPlaces, folderPlaces } = this;
    const text = decodeText(this.paths.subarray(0, this.length));
    const folded = foldCase(text);
    archive.entries.forEach((entry: Omit<ArchiveEntry, "path"> & { path: string }, index) => {
      entry.path = text.slice(entryPlaces[2 * index], entryPlaces[2 * index + 1]);
      archive.foldedPaths.push(folded.slice(entryPlaces[2 * index], entryPlaces[2 * index + 1]));
    });
    const folders = new Set<string>();
    for (let at = 0; at < folderPlaces.length; at += 2) {
      if (!addNew(folders, folded.slice(folderPlaces[at], folderPlaces[at + 1])))
        archive.twinFolders.push(text.slice(folderPlaces[at], folderPlaces[at + 1]));
    }
  }

  private addPath(folder: WalkedFolder, nameOffset: number): void {
    const { nameBlock } = this;
    let nameEnd = nameOffset < this.firstNameOffset ? nameBlock.length : nameOffset;
    while (nameEnd < nameBlock.length && nameBlock[nameEnd] !== 0) nameEnd++;
    if (nameEnd >= nameBlock.length)
      throw badDirectory(`the name at byte ${nameOffset} reaches outside the directory`);
    requireCount(nameEnd - nameOffset, LIMITS.nameLength, "the length of a name");

    let to = (this.start = this.length);
    this.length += folder.end - folder.start + nameEnd - nameOffset;
    requireSize(this.length, LIMITS.pathBytes, "the length of all paths together");
    if (this.length >= this.paths.length) this.grow();
    const { paths } = this;
    let { hasSlashInName } = folder;
    paths.copyWithin(to, folder.start, folder.end);
    to += folder.end - folder.start;
    for (let from = nameOffset; from < nameEnd; from++)
      if ((paths[to++] = nameBlock[from]) === SLASH) hasSlashInName = true;
    this.hasSlashInName = hasSlashInName;
  }

  private grow(): void {
    const larger = new Uint8Array(2 * this.length);
    larger.set(this.paths);
    this.paths = larger;
  }

  private namesOf(folder: WalkedFolder): string[] {
    const { parent, start, end } = folder;
    return parent ? (folder.names ??= [...this.namesOf(parent), this.nameIn(parent, start, end - 1)]) : [];
  }

  /** The last name of a path that lies directly in this folder. */
  private nameIn(folder: WalkedFolder, start: number, end: number): string {
    return decodeText(this.paths.subarray(start + folder.end - folder.start, end));
  }
}
