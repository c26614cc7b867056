import { HpiError } from "../../bytes/error.ts";
import { memorySink, memorySource, type Bytes, type ByteSink } from "../../bytes/source.ts";
import type { FolderDisk } from "../../manager/folder-writer.ts";

/** A game folder in memory, whose writes can be made to fail. */
export class MemoryDisk implements FolderDisk {
  readonly files = new Map<string, Bytes>();
  owner = "first";
  private readonly date = Math.floor(Date.now() / 1000);
  /** Called before each write, to throw. */
  beforeWrite: () => void = () => undefined;

  constructor(texts: Record<string, string>) {
    for (const [path, text] of Object.entries(texts)) this.put(path, text);
  }

  put(path: string, text: string) {
    this.files.set(path, new TextEncoder().encode(text));
  }

  texts(isWanted: (path: string) => boolean = () => true) {
    const files = [...this.files].filter(([path]) => isWanted(path));
    return Object.fromEntries(files.map(([path, bytes]) => [path, new TextDecoder().decode(bytes)]));
  }

  list() {
    return Promise.resolve(
      [...this.files].map(([path, bytes]) => {
        return {
          path,
          size: bytes.length,
          date: this.date,
          stamp: bytes.join(),
          source: memorySource(bytes),
        };
      }),
    );
  }

  exists(path: string) {
    return Promise.resolve(this.files.has(path));
  }

  async create(path: string, fill: (sink: ByteSink) => Promise<unknown>) {
    await this.prepare(path);
    // As in a browser, the file is there and empty until it is closed.
    this.put(path, "");
    this.beforeWrite();
    const sink = memorySink();
    await fill(sink);
    const source = await sink.finish();
    this.files.set(path, await source.read(0, source.size));
  }

  async move(from: string, to: string) {
    await this.prepare(to);
    const bytes = this.files.get(from);
    if (!bytes) throw new HpiError("write-failed", "it is gone", { path: from });
    this.files.delete(from);
    this.files.set(to, bytes);
  }

  async remove(path: string) {
    await this.prepare();
    this.files.delete(path);
  }

  isRunning(): boolean | undefined {
    return false;
  }

  inTurn<T>(work: () => Promise<T>) {
    return work();
  }

  private async prepare(path = "") {
    this.beforeWrite();
    if (await this.exists(path)) throw new HpiError("write-failed", "it is taken", { path });
  }
}
