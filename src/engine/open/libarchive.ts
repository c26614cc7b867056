// libarchive's reader, by way of libarchive-wasm.
import { libarchiveWasm, type LibarchiveWasm } from "libarchive-wasm";
import { HpiError } from "../../bytes/error.ts";
import type { ByteSource } from "../../bytes/source.ts";

/**
 * That build exports no `setlocale`, without which every letter outside ASCII becomes "*", and cuts sizes to 32 bits.
 * So these are reached in its memory. They hold for the exact version in package.json, and each has a test.
 */
const LAYOUT = { ctypeLocale: 223432, utf8Locale: 78500, entrySize: 104, entryRawName: 320 };
const BLOCK_SIZE = 1024 * 1024;
const FILE_TYPES = { folder: 0o040000, link: 0o120000 };
/** The upper half of code page 437, which zips and old RARs use for names that are not Unicode. */
const DOS_LETTERS =
  "ÇüéâäàåçêëèïîìÄÅÉæÆôöòûùÿÖÜ¢£¥₧ƒáíóúñÑªº¿⌐¬½¼¡«»░▒▓│┤╡╢╖╕╣║╗╝╜╛┐└┴┬├─┼╞╟╚╔╩╦╠═╬╧╨╤╥╙╘╒╓╫╪┘┌█▄▌▐▀αßΓπΣσµτΦΘΩδ∞φε∩≡±≥≤⌠⌡÷≈°∙·√ⁿ²■\u00a0";

/** The package's types leave these out. */
interface WasmModule {
  HEAPU8: Uint8Array;
  HEAPU32: Uint32Array;
  _malloc(size: number): number;
}

export interface Header {
  name: string;
  date: number;
  size: number;
  isFolder: boolean;
  isHardLink: boolean;
  /** Of a symbolic link. */
  linkTarget?: string;
}

/** Each has an instance of its own, so its memory goes with it, and one bad file cannot harm the next. */
export class LibarchiveReader {
  private archive = 0;
  private readonly block: number;
  private readonly start: number;

  private constructor(
    private readonly api: LibarchiveWasm,
    private readonly memory: WasmModule,
    private readonly size: number,
  ) {
    memory.HEAPU32[LAYOUT.ctypeLocale / 4] = LAYOUT.utf8Locale;
    this.block = memory._malloc(BLOCK_SIZE);
    this.start = memory._malloc(size);
    if (!this.start) throw new HpiError("limit", "there is not enough memory to unpack it");
  }

  /** The build reads only from its own memory, so the whole file is copied there, and then `suffix`. */
  static async load(
    source: ByteSource,
    suffix: Uint8Array,
    pause: () => Promise<void>,
  ): Promise<LibarchiveReader> {
    const api = await libarchiveWasm({ locateFile, printErr: () => undefined });
    const reader = new LibarchiveReader(api, api.module as WasmModule, source.size + suffix.length);
    const { memory, start } = reader;
    for (let offset = 0; offset < source.size; offset += BLOCK_SIZE) {
      memory.HEAPU8.set(
        await source.read(offset, Math.min(BLOCK_SIZE, source.size - offset)),
        start + offset,
      );
      await pause();
    }
    memory.HEAPU8.set(suffix, start + source.size);
    return reader;
  }

  get hasPassword(): boolean {
    return this.archive !== 0 && this.api.read_has_encrypted_entries(this.archive) > 0;
  }

  /** From the first entry. Throws libarchive's error, as `blocks` does. */
  *headers(): Generator<Header, void> {
    const { api, memory } = this;
    if (this.archive) api.read_free(this.archive);
    this.archive = api.read_new_memory(this.start, this.size);
    for (let entry: number; (entry = api.read_next_entry(this.archive));) {
      const type = api.entry_filetype(entry);
      const sizeAt = (entry + LAYOUT.entrySize) / 4;
      yield {
        name: api.entry_pathname(entry) || this.dosName(entry),
        date: api.entry_mtime(entry) >>> 0,
        size: memory.HEAPU32[sizeAt] + memory.HEAPU32[sizeAt + 1] * 2 ** 32,
        isFolder: type === FILE_TYPES.folder,
        isHardLink: api.entry_hardlink(entry) !== "",
        linkTarget: type === FILE_TYPES.link ? api.entry_symlink(entry) : undefined,
      };
    }
    const cause = api.error_string(this.archive);
    if (cause) throw new Error(cause);
  }

  /** The contents of the entry that `headers` gave last. Its checksum is checked at the end. */
  *blocks(): Generator<Uint8Array, void> {
    for (let count: number; (count = this.api.read_data(this.archive, this.block, BLOCK_SIZE));)
      yield this.memory.HEAPU8.slice(this.block, this.block + count);
  }

  private dosName(entry: number): string {
    const { HEAPU8, HEAPU32 } = this.memory;
    const start = HEAPU32[(entry + LAYOUT.entryRawName) / 4];
    const bytes = start ? HEAPU8.subarray(start, HEAPU8.indexOf(0, start)) : [];
    return Array.from(bytes, (byte) =>
      byte < 128 ? String.fromCharCode(byte) : DOS_LETTERS[byte - 128],
    ).join("");
  }
}

/** In Node it lies in the package. For the app, Vite copies it and rewrites this URL. */
function locateFile(name: string, packageFolder: string): string {
  if (import.meta.url.startsWith("file:")) return packageFolder + name;
  return new URL("libarchive-wasm/dist/libarchive.wasm", import.meta.url).href;
}
