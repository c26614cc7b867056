import { HpiError } from "../../bytes/error.ts";
import { foldCase } from "../../bytes/letter-case.ts";
import { decodeText } from "../../bytes/text.ts";
import type { Archive, ArchiveEntry } from "./archive.ts";
import { LIMITS, requireCount, requireSize } from "./limits.ts";

/** A folder that is being read. */
export interface WalkedFolder {
  names: string[];
  /** Its path with a closing slash, or "" at the root. */
  prefix: string;
}

export const ROOT: WalkedFolder = { names: [], prefix: "" };

export function badDirectory(reason: string): HpiError {
  return new HpiError("bad-directory", reason);
}

/** What reading a directory takes in both versions: names, paths, and guards against loops and floods. */
export class DirectoryWalk {
  private readonly visitedRecords = new Set<number>();
  private readonly folderKeys = new Set<string>();
  private entryCount = 0;
  private pathBytes = 0;

  constructor(
    private readonly archive: Archive,
    private readonly nameBlock: Uint8Array,
    private readonly firstNameOffset: number,
    private readonly recordBytes: number,
    private readonly smallestEntry: number,
  ) {}

  /** Call for each folder record, before reading its entries. */
  visit(folder: WalkedFolder, record: number, entryCount: number): void {
    if (this.visitedRecords.has(record))
      throw badDirectory(`the folder record at byte ${record} is reached twice`);
    this.visitedRecords.add(record);
    requireCount((this.entryCount += entryCount), LIMITS.entries, "the number of entries");
    // Folders that share a list could claim far more.
    if (this.entryCount * this.smallestEntry > this.recordBytes)
      throw badDirectory("its folders list more entries than the directory has room for");
    if (entryCount === 0 && folder !== ROOT) this.archive.emptyFolders.push(folder.names);
  }

  subfolder(parent: WalkedFolder, nameOffset: number): WalkedFolder {
    const name = this.readName(parent, nameOffset);
    requireCount(parent.names.length + 1, LIMITS.depth, "the depth of folders");
    const path = parent.prefix + name;
    if (this.folderKeys.has(foldCase(path))) this.archive.twinFolders.push(path);
    this.folderKeys.add(foldCase(path));
    return { names: [...parent.names, name], prefix: `${path}/` };
  }

  nameEntry(folder: WalkedFolder, nameOffset: number): Pick<ArchiveEntry, "path" | "names"> {
    const name = this.readName(folder, nameOffset);
    const hasSlash = name.includes("/") || folder.names.some((each) => each.includes("/"));
    return { path: folder.prefix + name, names: hasSlash ? [...folder.names, name] : undefined };
  }

  private readName({ prefix }: WalkedFolder, offset: number): string {
    const end = offset < this.firstNameOffset ? -1 : this.nameBlock.indexOf(0, offset);
    if (end < 0) throw badDirectory(`the name at byte ${offset} reaches outside the directory`);
    requireCount(end - offset, LIMITS.nameLength, "the length of a name");
    this.pathBytes += prefix.length + end - offset;
    requireSize(this.pathBytes, LIMITS.pathBytes, "the length of all paths together");
    return decodeText(this.nameBlock.subarray(offset, end));
  }
}
