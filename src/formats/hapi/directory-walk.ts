import { HpiError } from "../../bytes/error.ts";
import { foldCase } from "../../bytes/letter-case.ts";
import { decodeText } from "../../bytes/text.ts";
import type { Archive, ArchiveEntry } from "./archive.ts";
import { LIMITS, requireCount, requireSize } from "./limits.ts";

/** A folder that is being read. */
export interface WalkedFolder {
  parent?: WalkedFolder;
  name: string;
  depth: number;
  /** Its path with a closing slash, or "" at the root. */
  prefix: string;
  hasSlashInName: boolean;
}

export const ROOT: WalkedFolder = { name: "", depth: 0, prefix: "", hasSlashInName: false };

/** Stands in for every higher byte. */
const [NOT_ASCII, NOT_ASCII_TEXT] = [0x7f, "\x7f"];

function namesOf({ parent, name }: WalkedFolder): string[] {
  return parent ? [...namesOf(parent), name] : [];
}

/** Whether it was not there yet. */
function addNew<T>(set: Set<T>, item: T): boolean {
  const { size } = set;
  return set.add(item).size > size;
}

export function badDirectory(reason: string): HpiError {
  return new HpiError("bad-directory", reason);
}

/** What reading a directory takes in both versions: names, paths, and guards against loops and floods. */
export class DirectoryWalk {
  private readonly text: string;
  private readonly visitedRecords = new Set<number>();
  private readonly visitedPaths = new Set<string>();
  private entryCount = 0;
  private pathBytes = 0;

  constructor(
    private readonly archive: Archive,
    private readonly nameBlock: Uint8Array,
    private readonly firstNameOffset: number,
    /** How many entries the directory has bytes for. Folders that share a list could claim far more. */
    private readonly roomForEntries: number,
  ) {
    // One call for all names is much quicker than one for each. Kept to ASCII, they take a byte for each
    // character, which makes them quicker to fold, hash and sort too.
    const ascii = nameBlock.slice();
    for (let at = 0; at < ascii.length; at++) if (ascii[at] > NOT_ASCII) ascii[at] = NOT_ASCII;
    this.text = decodeText(ascii);
  }

  nameAt(offset: number): string {
    const end = offset < this.firstNameOffset ? -1 : this.text.indexOf("\0", offset);
    if (end < 0) throw badDirectory(`the name at byte ${offset} reaches outside the directory`);
    requireCount(end - offset, LIMITS.nameLength, "the length of a name");
    const name = this.text.slice(offset, end);
    return name.includes(NOT_ASCII_TEXT) ? decodeText(this.nameBlock.subarray(offset, end)) : name;
  }

  /** Call for each folder record, before reading its entries. */
  visit(folder: WalkedFolder, record: number, entryCount: number): void {
    if (!addNew(this.visitedRecords, record))
      throw badDirectory(`the folder record at byte ${record} is reached twice`);
    requireCount((this.entryCount += entryCount), LIMITS.entries, "the number of entries");
    if (this.entryCount > this.roomForEntries)
      throw badDirectory("its folders list more entries than the directory has room for");
    if (entryCount === 0 && folder !== ROOT) this.archive.emptyFolders.push(namesOf(folder));
  }

  subfolder(parent: WalkedFolder, name: string): WalkedFolder {
    requireCount(parent.depth + 1, LIMITS.depth, "the depth of folders");
    const path = this.pathIn(parent, name);
    const key = foldCase(path);
    if (!addNew(this.visitedPaths, key)) this.archive.twinFolders.push(path);
    return {
      parent,
      name,
      depth: parent.depth + 1,
      prefix: `${path}/`,
      hasSlashInName: parent.hasSlashInName || name.includes("/"),
    };
  }

  addEntry(entry: ArchiveEntry): void {
    this.archive.entries.push(entry);
    this.archive.foldedPaths.push(foldCase(entry.path));
  }

  pathIn(folder: WalkedFolder, name: string): string {
    this.pathBytes += folder.prefix.length + name.length;
    requireSize(this.pathBytes, LIMITS.pathBytes, "the length of all paths together");
    return folder.prefix + name;
  }

  /** See `NamedFile.names`. */
  namesIn(folder: WalkedFolder, name: string): string[] | undefined {
    return folder.hasSlashInName || name.includes("/") ? [...namesOf(folder), name] : undefined;
  }
}
