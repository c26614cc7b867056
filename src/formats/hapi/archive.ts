import { withPlaceInErrors, type HpiError } from "../../bytes/error.ts";
import type { ByteSource } from "../../bytes/source.ts";

export type Method = "stored" | "lz77" | "zlib";

/** By the method byte of a file record or a chunk. */
export const METHODS: readonly Method[] = ["stored", "lz77", "zlib"];

export const MARKER = "HAPI";
export const VERSION_1 = 0x00010000;
export const VERSION_2 = 0x00020000;
export const CHUNK_SIZE = 65536;
export const CHUNK_HEADER_SIZE = 19;

/** An archive's directory, in either version. Contents stay in `source` until they are read. */
export interface Archive {
  readonly name: string;
  readonly source: ByteSource;
  readonly version: 1 | 2;
  /** As the header has it. Version 2 has none, and shows 0. */
  readonly key: number;
  readonly hasTrailer: boolean;
  /** In stored order, which decides between definitions. */
  readonly entries: ArchiveEntry[];
  readonly emptyFolders: string[][];
  /** Folders that share their name with an earlier one beside them. */
  readonly twinFolders: string[];
}

interface NamedFile {
  /** Names joined with "/". */
  readonly path: string;
  /** The path's parts, kept only where a name itself holds a "/". */
  readonly names?: readonly string[];
  readonly size: number;
  /** Modification time in Unix seconds, where it is known. */
  readonly date?: number;
}

export interface ArchiveEntry extends NamedFile {
  readonly archive: Archive;
  readonly offset: number;
  /** The method byte. Version 2 has 0 for a stored file and 2 for a packed one, whatever its chunk says. */
  readonly method: number;
  /** Version 2 only. */
  readonly packedSize?: number;
  /** Version 2 only. */
  readonly checksum?: number;
}

/** A file outside any archive. */
export interface PlainFile extends NamedFile {
  readonly archive?: undefined;
  readonly source: ByteSource;
}

export type GameFile = ArchiveEntry | PlainFile;

export function namesOf(file: GameFile): readonly string[] {
  return file.names ?? file.path.split("/");
}

/** The error, naming the file's archive and path. */
export function namingFile(error: HpiError, file: GameFile): HpiError {
  return error.at({ source: file.archive?.name, path: file.path });
}

/** Runs `step`, and has any bad input that it meets name the file. */
export function withFileInErrors<T>(file: GameFile, step: () => Promise<T>): Promise<T> {
  return withPlaceInErrors({ source: file.archive?.name, path: file.path }, step);
}
