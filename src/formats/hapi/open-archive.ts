import { Cursor } from "../../bytes/cursor.ts";
import { asBadInput, HpiError } from "../../bytes/error.ts";
import { formatOfBytes } from "../../bytes/other-formats.ts";
import { readAhead } from "../../bytes/read-ahead.ts";
import type { ByteSource } from "../../bytes/source.ts";
import { decodeText } from "../../bytes/text.ts";
import { formatNumber } from "../../wording/format.ts";
import { MARKER, VERSION_1, VERSION_2, type Archive } from "./archive.ts";
import { readDirectoryV1, V1 } from "./directory-v1.ts";
import { readDirectoryV2, V2 } from "./directory-v2.ts";
import { isCutOff } from "./entry-layout.ts";
import { isTrailer, TRAILER } from "./trailer.ts";

/** Every read has a fixed cost, so a quarter of this is read at once for the header and most directories. */
const USUAL_READ_COST = 128 * 1024;

/** All that can be learned of a would-be archive. It has an `archive` or an `error`. */
export interface Inspection {
  version?: 1 | 2;
  hasTrailer: boolean;
  /** It has lost its end, and with that some of its directory or its files. */
  isCutShort?: boolean;
  isEmpty?: boolean;
  /** It is a zip, a RAR or the like. */
  isOtherFormat?: boolean;
  archive?: Archive;
  error?: HpiError;
}

/** Reads the directory, and nothing of the contents. A missing trailer is no obstacle. */
export async function openArchive(source: ByteSource, name: string): Promise<Archive> {
  const { archive, error } = await inspectArchive(source, name);
  if (!archive) throw error as HpiError;
  return archive;
}

export async function inspectArchive(source: ByteSource, name: string): Promise<Inspection> {
  const inspection: Inspection = { hasTrailer: false, isEmpty: source.size === 0 || undefined };
  try {
    const { size, readCost = USUAL_READ_COST } = source;
    const isSmall = size <= readCost;
    const start = readAhead(source, isSmall ? readCost : readCost / 4);
    const tailSize = Math.min(TRAILER.length, size);
    const [head, tail] = await Promise.all([
      start.read(0, Math.min(V2.headerSize, size)),
      (isSmall ? start : source).read(size - tailSize, tailSize),
    ]);
    const hasTrailer = (inspection.hasTrailer = isTrailer(tail));
    const other = formatOfBytes(head);
    if (other) {
      inspection.isOtherFormat = true;
      throw new HpiError("not-an-archive", `it is ${other}, not a game archive`);
    }
    const version = (inspection.version = versionOf(head));

    const header = new Cursor(head, "the file", "bad-directory");
    if (!hasTrailer && directoryEnd(header, version) > source.size) {
      inspection.isCutShort = true;
      throw new HpiError(
        "bad-directory",
        `at ${formatNumber(source.size)} bytes it is cut short: download it again`,
      );
    }
    const key = version === 1 ? header.seek(12).u32() : 0;
    const archive: Archive = {
      name,
      source,
      version,
      key,
      hasTrailer,
      entries: [],
      emptyFolders: [],
      twinFolders: [],
    };
    await (version === 1 ? readDirectoryV1 : readDirectoryV2)(archive, header, start);
    if (!hasTrailer && (await hasLostData(archive))) inspection.isCutShort = true;
    inspection.archive = archive;
  } catch (error) {
    inspection.error = asBadInput(error).at({ source: name });
  }
  return inspection;
}

function directoryEnd(header: Cursor, version: 1 | 2): number {
  if (version === 1) return header.seek(8).u32();
  if (header.data.length < V2.headerSize) return V2.headerSize;
  return Math.max(header.seek(8).u32() + header.u32(), header.u32() + header.u32());
}

/** Whatever is cut off the end is cut off the file that lies last. */
async function hasLostData({ entries }: Archive): Promise<boolean> {
  const filled = entries.filter(({ size }) => size > 0);
  return (
    filled.length > 0 && isCutOff(filled.reduce((last, each) => (each.offset > last.offset ? each : last)))
  );
}

/** Whether a file starts like an archive or a saved game, whatever its name. */
export async function startsLikeArchive(source: ByteSource): Promise<boolean> {
  return source.size >= 4 && [MARKER, "BANK"].includes(decodeText(await source.read(0, 4)));
}

function versionOf(head: Uint8Array): 1 | 2 {
  const start = decodeText(head.subarray(0, 8));
  if (start === `${MARKER}BANK` || start.startsWith("BANK")) {
    throw new HpiError("saved-game", "it is a saved game, which holds no files");
  }
  if (head.length < V1.headerSize) {
    throw new HpiError("not-an-archive", `at ${head.length} bytes it is too short to be an archive`);
  }
  if (!start.startsWith(MARKER)) throw new HpiError("not-an-archive", `it does not start with ${MARKER}`);

  const version = new Cursor(head).seek(4).u32();
  if (version === VERSION_1) return 1;
  if (version === VERSION_2) return 2;
  throw new HpiError(
    "version",
    `its version, 0x${version.toString(16).padStart(8, "0")}, belongs to neither game`,
  );
}
