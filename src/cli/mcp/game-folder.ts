import { isAbsolute, posix, relative, resolve } from "node:path";
import { HpiError } from "../../bytes/error.ts";
import { foldCase } from "../../bytes/letter-case.ts";
import { cleanTypedPath } from "../../bytes/paths.ts";
import type { Side } from "../../compare/sides.ts";
import { openSideOf } from "../../engine/compare/open-side.ts";
import { readAsGame } from "../../engine/open/named-input.ts";
import { openLoneArchive } from "../../engine/open/open-game.ts";
import { memoryOutput } from "../../engine/output.ts";
import { Workspace } from "../../engine/workspace.ts";
import type { Work } from "../../jobs/work.ts";
import type { InputFile, KnownArchives } from "../../layering/open-sources.ts";
import type { Settings } from "../../layering/settings.ts";
import { realPath } from "../../node/disk-paths.ts";
import { FileSource } from "../../node/file-source.ts";
import { isInside, requireFolder } from "../../node/list-folder.ts";
import { listInput, openGameOnDisk, type DiskInput, type OpenedGame } from "../../node/open-from-disk.ts";
import { settingsOf, type ServedFolderOptions } from "../options.ts";

/**
 * The folder as it is now. A client's path is only ever looked up in its listing, which follows no link
 * to the outside, except to archives with --follow-links. So nothing else on the disk can be reached.
 */
export class McpFolder {
  notices: string[] = [];
  private inputs = new Map<string, InputFile>();
  private readonly settings: Settings;
  private readonly knownArchives: KnownArchives = new WeakMap();
  private leftOut = "";
  private opened?: Promise<OpenedGame>;

  constructor(
    private readonly path: string,
    private readonly options: ServedFolderOptions,
    readonly work: Work,
  ) {
    requireFolder(path);
    this.settings = settingsOf(options);
    this.refresh();
  }

  /** A new one after each change on disk, so that a call under way keeps what it began with. */
  async workspace(): Promise<Workspace> {
    const input = this.refresh();
    const { settings, knownArchives } = this;
    this.opened ??= openGameOnDisk(input, { settings, knownArchives }, this.work.job);
    const { workspace, notices } = await this.opened;
    this.notices = notices;
    return workspace;
  }

  archive(typed: string): ReturnType<typeof openLoneArchive> {
    return openLoneArchive(this.file(typed), this.work.job);
  }

  /** "." is the folder itself. Anything else is mounted as that folder's game would mount it. */
  async side(typed: string): Promise<Side> {
    const { game } = await this.workspace();
    if (["", ".", "./"].includes(typed)) return { label: "the folder", game };
    const file = this.file(typed);
    const { job } = this.work;
    const part = await readAsGame({ name: file.path, isFolder: false, files: [file] }, memoryOutput, job);
    return openSideOf({ ...part, title: file.path }, { ...game.settings, profile: game.profile }, job);
  }

  private file(typed: string): InputFile {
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
  private refresh(): DiskInput {
    const { disc, followLinks } = this.options;
    const listed = listInput(this.path, { disc, confined: true, followLinks });
    const { files: inputs } = listed;
    const current = inputs.map((input) => {
      const known = this.inputs.get(keyOf(input));
      return known?.source instanceof FileSource && known.source.isSameAs(input.source) ? known : input;
    });
    const isChanged = current.length !== this.inputs.size || current.some((each, at) => each === inputs[at]);
    if (isChanged || listed.notices.join() !== this.leftOut) this.opened = undefined;
    this.leftOut = listed.notices.join();
    this.inputs = new Map(current.map((input) => [keyOf(input), input]));
    return { ...listed, files: current };
  }
}

function keyOf({ onDisc = false, path }: InputFile): string {
  return `${String(onDisc)}:${path}`;
}
