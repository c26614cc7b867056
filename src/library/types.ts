/** Bytes in memory, or a Blob or File, which is read only as far as it is needed. */
export type Data = Blob | Uint8Array | ArrayBuffer;

export interface FileInput {
  /** From the top of the folder, with either slash. */
  path: string;
  data: Data;
  /** Modification time in Unix seconds. Only version 2 archives store it. */
  date?: number;
}

export interface ReadOptions {
  /** Called where the bytes are given, as the game would read them, although their Adler-32 is wrong. */
  onWarning?: (message: string) => void;
}

export interface FileEntry {
  /** With "/", in the letter case that it is stored in. */
  path: string;
  size: number;
  /** Modification time in Unix seconds, for a loose file or an entry of a version 2 archive. */
  date?: number;
  /** The archive's name, or "(loose)". */
  source: string;
  /** This very copy, unpacked. */
  read(options?: ReadOptions): Promise<Uint8Array<ArrayBuffer>>;
}

interface Files {
  files: FileEntry[];
  /** The copy that the game would find, by a path in any case and with either slash. */
  read(path: string, options?: ReadOptions): Promise<Uint8Array<ArrayBuffer>>;
}

/** Its `files` are in stored order. */
export interface Archive extends Files {
  version: 1 | 2;
  /** Whether TA 3.1c would mount it. */
  wouldMount: boolean;
  reason: string | null;
}

/** Its `files` are the winners, in order of path. */
export interface Folder extends Files {
  /** The profile's id. */
  profile: string;
  /** From the highest priority to the lowest. */
  mounted: { name: string; late: boolean; disc: boolean }[];
  skipped: { name: string; reason: string; disc: boolean }[];
  /** What is in the folder on disk but is not layered, such as a subfolder that could not be read. */
  leftOut: { path: string; reason: string }[];
  /** Every copy of a path, the winner first. */
  which(path: string): FileEntry[];
}

export interface MountOptions<Disc = Iterable<FileInput>> {
  /** Detected from the archives by default. */
  profile?: string;
  disc?: Disc;
  /** True by default. */
  discScan?: boolean;
  /** Kingdoms only; "name" by default. */
  rule?: "name" | "date";
}

export interface PackOptions {
  /** "v1" (the default) for Total Annihilation, "v2" for Kingdoms. */
  format?: "v1" | "v2";
  /** By default "lz77" in version 1 and "zlib" in version 2. */
  method?: "lz77" | "zlib" | "none";
  /** 0 to 254; version 1 only. */
  key?: number;
}

export interface PackFolderOptions extends PackOptions {
  /** Globs of files and folders to leave out. */
  exclude?: string[];
}

export interface PackResult {
  files: number;
  leftOut: { path: string; reason: string }[];
  warnings: string[];
}
