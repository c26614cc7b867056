// The browser takes far longer to hand over a file than to name it. So a large drop is mounted by its paths, and its
// loose files are fetched from the page afterwards. An operation waits until those that it may touch have come.
import { HpiError } from "../bytes/error.ts";
import { foldCase } from "../bytes/letter-case.ts";
import { failingSource, type ByteSource } from "../bytes/source.ts";
import type { FileFilter } from "../engine/files/file-filter.ts";
import type { CopyRef, Workspace } from "../engine/workspace.ts";
import type { Job } from "../jobs/job.ts";
import type { InputFile } from "../layering/open-sources.ts";
import { inputOf, type FetchFiles, type Ticket } from "./dropped-file.ts";

const FILES_IN_A_REQUEST = 1000;
/** Made once, since a stack trace for each file would cost more than mounting it. */
const TOO_SOON = new HpiError("unreadable", "it was still being opened; try again");

/**
 * Operations that go by paths alone, or by no open file at all. "pathsOfHandle" is left to wait: it keeps busy the
 * browser's thread on which the page blocks for each file.
 */
const NEED_NO_FILE = new Set([
  ...["overview", "tree", "prepareBrowsing", "locate", "selectedRows", "choose"],
  ...["changeDraft", "undoDraft", "draftLoss", "overrideStatuses"],
  ...["stage", "openDrops", "hasChangedOnDisk", "servedInfo"],
]);
/** Operations that touch only the copies of the path that they are given. */
const NEED_ONE_PATH = new Set([
  ...["pathDetails", "compareCopies", "verifyCopies", "readRange", "readCopy", "saveCopy"],
  ...["textProblems", "pcxPicture", "paletteFile", "sound", "font", "animations"],
]);

interface Params {
  key?: string;
  ref?: CopyRef;
  refs?: CopyRef[];
  filter?: FileFilter;
  steps?: { filter: FileFilter }[];
}

class LateFiles {
  /** By source, which a file keeps while its path is worked out. */
  private readonly tickets = new WeakMap<ByteSource, Ticket>();
  private waiting: InputFile[] = [];
  private total = 0;
  private fetching?: Promise<void>;
  fetchFiles: FetchFiles = () => Promise.resolve([]);

  /** It is not empty, so that a read that came too soon would fail rather than give no bytes. */
  standIn(path: string, ticket: Ticket): InputFile {
    const source = failingSource(TOO_SOON);
    this.tickets.set(source, ticket);
    return { ...inputOf({ path }), size: 1, source };
  }

  /** `inputs` are all that are open now. */
  watch(workspace: Workspace, inputs: InputFile[]): void {
    this.waiting = inputs.filter(({ source }) => this.tickets.has(source));
    this.total = this.waiting.length;
    workspace.lacksSizes = this.total > 0;
  }

  /** Settles once the operation can run. Undefined where it can at once. */
  untilReady(workspace: Workspace, name: string, params: Params, job: Job): Promise<void> | undefined {
    if (!workspace.lacksSizes) return undefined;
    const comparesBytes = [params, ...(params.steps ?? [])].some(
      ({ filter }) => filter?.show === "overrides",
    );
    if (NEED_NO_FILE.has(name) && !comparesBytes) return undefined;
    const path = params.key ?? (params.ref ?? params.refs?.[0])?.path;
    if (!NEED_ONE_PATH.has(name) || path === undefined) return this.fetchAll(workspace, job);
    const key = foldCase(path);
    return this.fetch(
      this.waiting.filter((file) => file.path.length === key.length && foldCase(file.path) === key),
    );
  }

  private async fetchAll(workspace: Workspace, job: Job): Promise<void> {
    while (workspace.lacksSizes) {
      job.report({ label: "Opening files", done: this.total - this.waiting.length, total: this.total });
      await job.pause();
      await (this.fetching ??= this.fetchMore(workspace).finally(() => (this.fetching = undefined)));
    }
  }

  private async fetchMore(workspace: Workspace): Promise<void> {
    await this.fetch(this.waiting.slice(0, FILES_IN_A_REQUEST));
    this.waiting = this.waiting.filter(({ source }) => this.tickets.has(source));
    if (this.waiting.length === 0 && workspace.lacksSizes) workspace.takeInSizes();
  }

  /** Each is filled in where it lies, since what is mounted holds these very objects. */
  private async fetch(inputs: InputFile[]): Promise<void> {
    const late = inputs.filter(({ source }) => this.tickets.has(source));
    const files = await this.fetchFiles(late.map(({ source }) => this.tickets.get(source) as Ticket));
    for (const [index, input] of late.entries())
      Object.assign(input, inputOf({ path: input.path, file: files[index] }));
  }
}

export const lateFiles = new LateFiles();
