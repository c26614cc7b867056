// libarchive checks no CRC of a stored file in a RAR, takes a cut for the end, and calls what it cannot unpack damaged.
// So the headers are read here first.
import { HpiError } from "../../bytes/error.ts";
import { RAR } from "../../bytes/other-formats.ts";
import { readAhead } from "../../bytes/read-ahead.ts";
import type { ByteSource } from "../../bytes/source.ts";
import { decodeText } from "../../bytes/text.ts";
import type { Job } from "../../jobs/job.ts";
import { needsPassword, requireEntryCount, UNPACK_FIRST, unreadableAs } from "./packed-contents.ts";

const VERSION_AT = 6;
/** More than the fields that are read of any block. */
const FIELDS_SIZE = 96;
const RAR4 = {
  start: 7,
  main: 0x73,
  file: 0x74,
  end: 0x7b,
  volume: 1,
  solid: 8,
  password: 0x80,
  hasData: 0x8000,
};
const RAR5 = {
  start: 8,
  main: 1,
  file: 2,
  password: 4,
  end: 5,
  volume: 1,
  hasExtras: 1,
  hasData: 2,
  hasDate: 2,
  hasCrc: 4,
};
const RAR4_END = [0xc4, 0x3d, 0x7b, 0x00, 0x40, 0x07, 0x00];
/** libarchive looks this far back for the end of a zip. */
const TAIL_SIZE = 16 * 1024;
const ZIP_END = "PK\x05\x06";
const SPLIT = "one part of a split RAR archive";

interface Block {
  /** With its data. */
  size: number;
  isFile: boolean;
  isEnd: boolean;
  crc?: number;
}

export interface RarFacts {
  /** Of each entry. */
  crcs: (number | undefined)[];
  /** To put after the file. Without it, a RAR whose last file is a stored zip would be read as that zip. */
  suffix: Uint8Array;
}

/** Refuses a RAR that cannot be unpacked here. */
export async function inspectRar(rar: ByteSource, job: Job): Promise<RarFacts> {
  const source = readAhead(rar);
  const fields = new Uint8Array(FIELDS_SIZE);
  async function fieldsAt(offset: number): Promise<DataView> {
    if (offset >= rar.size) throw damaged();
    fields.fill(0).set(await source.read(offset, Math.min(FIELDS_SIZE, rar.size - offset)));
    return new DataView(fields.buffer);
  }
  const isRar4 = (await fieldsAt(0)).getUint8(VERSION_AT) === 0;
  const crcs: RarFacts["crcs"] = [];
  for (let offset = (isRar4 ? RAR4 : RAR5).start; ;) {
    const { size, isFile, isEnd, crc } = (isRar4 ? rar4Block : rar5Block)(await fieldsAt(offset));
    if (size === 0 || (offset += size) > rar.size) throw damaged();
    if (isFile) requireEntryCount(crcs.push(crc));
    // The oldest have no block that marks their end.
    if (isEnd || (isRar4 && offset === rar.size)) break;
    await job.pause();
  }
  const tailSize = Math.min(TAIL_SIZE, rar.size);
  const endsLikeZip = decodeText(await rar.read(rar.size - tailSize, tailSize)).includes(ZIP_END);
  return { crcs, suffix: Uint8Array.from(endsLikeZip ? [...RAR4_END, ...new Uint8Array(TAIL_SIZE)] : []) };
}

/** 2 type, 3 flags, 5 the header's size, 7 the data's size, 16 a file's CRC. */
function rar4Block(view: DataView): Block {
  const [type, flags] = [view.getUint8(2), view.getUint16(3, true)];
  if (type === RAR4.main) {
    if (flags & RAR4.password) throw needsPassword();
    if (flags & RAR4.volume) throw unsupported(SPLIT);
    if (flags & RAR4.solid) throw unsupported("a solid RAR 4 archive");
  }
  const isFile = type === RAR4.file;
  const size = view.getUint16(5, true) + (isFile || flags & RAR4.hasData ? view.getUint32(7, true) : 0);
  return { size, isFile, isEnd: type === RAR4.end, crc: view.getUint32(16, true) };
}

/** After the header's own CRC come numbers of seven bits to a byte. */
function rar5Block(view: DataView): Block {
  let at = 4;
  function number(): number {
    let value = 0;
    for (let shift = 0; shift < 70; shift += 7) {
      const byte = view.getUint8(at++);
      value += (byte & 0x7f) * 2 ** shift;
      if (byte < 0x80) return value;
    }
    throw damaged();
  }
  const headerSize = number() + at;
  const [type, flags] = [number(), number()];
  if (flags & RAR5.hasExtras) number();
  const size = headerSize + (flags & RAR5.hasData ? number() : 0);
  if (type === RAR5.password) throw needsPassword();
  if (type === RAR5.main && number() & RAR5.volume) throw unsupported(SPLIT);
  if (type !== RAR5.file) return { size, isFile: false, isEnd: type === RAR5.end };
  // The file's size and attributes follow its flags.
  const [fileFlags] = [number(), number(), number()];
  const crcAt = fileFlags & RAR5.hasDate ? at + 4 : at;
  return {
    size,
    isFile: true,
    isEnd: false,
    crc: fileFlags & RAR5.hasCrc ? view.getUint32(crcAt, true) : undefined,
  };
}

function damaged(): HpiError {
  return unreadableAs(RAR, "it is damaged or cut short");
}

function unsupported(what: string): HpiError {
  return new HpiError("unsupported", `it is ${what}, which cannot be unpacked here; ${UNPACK_FIRST}`);
}
