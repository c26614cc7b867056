import { isAbsolute, posix, relative, resolve } from "node:path";
import { HpiError } from "../../bytes/error.ts";
import { foldCase } from "../../bytes/letter-case.ts";
import { cleanTypedPath } from "../../bytes/paths.ts";
import { Workspace } from "../../engine/workspace.ts";
import type { Work } from "../../jobs/work.ts";
import {
  inputId,
  openFolder,
  openSource,
  type InputFile,
  type KnownArchives,
} from "../../layering/open-sources.ts";
import type { ArchiveSource } from "../../layering/source.ts";
import { realPath } from "../../node/disk-paths.ts";
import { FileSource } from "../../node/file-source.ts";
import { isInside } from "../../node/list-folder.ts";
import { listGame } from "../../node/open-from-disk.ts";
import { settingsOf, type FolderOptions } from "../options.ts";

/**
 * The folder as it is now. A client's path is only ever looked up in its listing, which follows no link
 * to the outside, so nothing else on the disk can be reached.
 */
export class ServedFolder {
  notices: string[] = [];
  private inputs = new Map<string, InputFile>();
  private readonly knownArchives: KnownArchives = new WeakMap();
  private opened?: Promise<Workspace>;

  constructor(
    private readonly path: string,
    private readonly options: FolderOptions,
    readonly work: Work,
  ) {
    this.refresh();
  }

  /** A new one after each change on disk, so that a call under way keeps what it began with. */
  workspace(): Promise<Workspace> {
    this.refresh();
    return (this.opened ??= openFolder([...this.inputs.values()], this.work.job, this.knownArchives).then(
      (sources) => {
        const workspace = new Workspace();
        workspace.choose({ settings: settingsOf(this.options) });
        workspace.mount(sources);
        return workspace;
      },
    ));
  }

  async archive(typed: string): Promise<ArchiveSource> {
    return openSource(this.file(typed));
  }

  file(typed: string): InputFile {
    this.refresh();
    const path = this.fromTop(typed.normalize("NFC"));
    const inputs = [...this.inputs.values()];
    const input =
      inputs.find((each) => each.path === path) ??
      inputs.find((each) => foldCase(each.path) === foldCase(path));
    if (!input) throw new HpiError("not-found", "there is no such file inside the folder", { path: typed });
    return input;
  }

  private fromTop(typed: string): string {
    const tops = isAbsolute(typed) ? [resolve(this.path), realPath(this.path)] : [];
    const top = tops.find((each) => isInside(each, typed));
    return posix.normalize(cleanTypedPath(top ? relative(top, typed) : typed));
  }

  /** An unchanged file stays the same object, so its directory and its definitions are not read again. */
  private refresh(): void {
    const { inputs, notices } = listGame(this.path, { disc: this.options.disc, confined: true });
    const current = inputs.map((input) => {
      const known = this.inputs.get(inputId(input));
      return known?.source instanceof FileSource && known.source.isSameAs(input.source) ? known : input;
    });
    const isChanged = current.length !== this.inputs.size || current.some((each, at) => each === inputs[at]);
    if (isChanged) this.opened = undefined;
    this.inputs = new Map(current.map((input) => [inputId(input), input]));
    this.notices = notices;
  }
}
