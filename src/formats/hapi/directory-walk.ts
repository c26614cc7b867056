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

/** `places` has the start and the end of each folder's path in `paths`. */
function twinFinder(paths: string, places: Int32Array): () => string[] {
  return () => {
    const [seen, twins] = [new Set<string>(), new Array<string>()];
    for (let at = 0; at < places.length; at += 2) {
      const path = paths.slice(places[at], places[at + 1]);
      if (seen.has(foldCase(path))) twins.push(path);
      else seen.add(foldCase(path));
    }
    return twins;
  };
}

/**
 * What reading a directory takes in both versions: names, paths, and guards against loops and floods.
 * All paths are laid end to end, and decoded as one text, which is much quicker than each by itself.
 */
export class DirectoryWalk {
  private paths = SHARED_ROOM;
  private length = 0;
  /** What the paths would take if none shared its start with its folder's. */
  private pathBytes = 0;
  /** Of the path that was added last. */
  private start = 0;
  private hasSlashInName = false;
  /** The start and the end of each path. */
  private readonly entryPlaces: number[] = [];
  private readonly folderPlaces: number[] = [];
  /** A bit for each byte of the records. */
  private readonly visitedRecords: Uint8Array;
  private entryCount = 0;

  constructor(
    private readonly archive: Archive,
    private readonly nameBlock: Uint8Array,
    private readonly firstNameOffset: number,
    private readonly recordBytes: number,
    private readonly smallestEntry: number,
  ) {
    this.visitedRecords = new Uint8Array((recordBytes >> 3) + 1);
  }

  /** Call for each folder record, before reading its entries. */
  visit(folder: WalkedFolder, record: number, entryCount: number): void {
    const bit = 1 << (record & 7);
    if (this.visitedRecords[record >> 3] & bit)
      throw badDirectory(`the folder record at byte ${record} is reached twice`);
    this.visitedRecords[record >> 3] |= bit;
    requireCount((this.entryCount += entryCount), LIMITS.entries, "the number of entries");
    // Folders that share a list could claim far more.
    if (this.entryCount * this.smallestEntry > this.recordBytes)
      throw badDirectory("its folders list more entries than the directory has room for");
    if (entryCount === 0 && folder !== ROOT) this.archive.emptyFolders.push(this.namesOf(folder));
  }

  subfolder(parent: WalkedFolder, nameOffset: number): WalkedFolder {
    this.addPath(parent, nameOffset);
    requireCount(parent.depth + 1, LIMITS.depth, "the depth of folders");
    const { start, hasSlashInName } = this;
    this.folderPlaces.push(start, this.length);
    this.paths[this.length++] = SLASH;
    this.pathBytes++;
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
    archive.entries.forEach((entry: Omit<ArchiveEntry, "path"> & { path: string }, index) => {
      entry.path = text.slice(entryPlaces[2 * index], entryPlaces[2 * index + 1]);
    });
    archive.twinFolders = twinFinder(text, new Int32Array(folderPlaces));
  }

  private addPath(folder: WalkedFolder, nameOffset: number): void {
    const { nameBlock } = this;
    let nameEnd = nameOffset < this.firstNameOffset ? nameBlock.length : nameOffset;
    while (nameEnd < nameBlock.length && nameBlock[nameEnd] !== 0) nameEnd++;
    if (nameEnd >= nameBlock.length)
      throw badDirectory(`the name at byte ${nameOffset} reaches outside the directory`);
    requireCount(nameEnd - nameOffset, LIMITS.nameLength, "the length of a name");

    this.pathBytes += folder.end - folder.start + nameEnd - nameOffset;
    requireSize(this.pathBytes, LIMITS.pathBytes, "the length of all paths together");

    // A folder's first entry goes on from the folder's own path.
    const isFirst = folder.end === this.length;
    this.start = isFirst ? folder.start : this.length;
    let to = this.start + folder.end - folder.start;
    this.length = to + nameEnd - nameOffset;
    if (this.length >= this.paths.length) this.grow();
    const { paths } = this;
    let { hasSlashInName } = folder;
    if (!isFirst) paths.copyWithin(this.start, folder.start, folder.end);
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
