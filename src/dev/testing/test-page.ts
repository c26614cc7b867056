import { setImmediate as nextTask } from "node:timers/promises";
import { unzipSync, zipSync } from "fflate";
import { expect, onTestFinished, vi } from "vitest";
import { foldCase } from "../../bytes/letter-case.ts";
import { decodeText } from "../../bytes/text.ts";
import { standingDrafts, titleOfDraft } from "../../draft/draft-list.ts";
import { newDraftId } from "../../draft/draft.ts";
import type { ExportRequest } from "../../engine/export/saving.ts";
import type { FolderChange } from "../../engine/manage/managing.ts";
import { labelOfSource } from "../../layering/source.ts";
import { fileId, folderId } from "../../layering/tree-ids.ts";
import { checksContents } from "../../ui/model/checking.ts";
import { editText } from "../../ui/model/edited-text.ts";
import { changedForm, exportRequestOf, startingForm, type ExportForm } from "../../ui/model/export-form.ts";
import { keepVisit } from "../../ui/model/history.ts";
import { diskWatcher, openFirstFolder } from "../../ui/model/live-folders.ts";
import { makeChange } from "../../ui/model/managing.ts";
import { dismiss } from "../../ui/model/messages.ts";
import { reveal } from "../../ui/model/navigation.ts";
import { openDropped, openFiles } from "../../ui/model/opening.ts";
import { allSources } from "../../ui/model/overview.ts";
import type { PageModel } from "../../ui/model/page-model.ts";
import { downloadZip, saveExport } from "../../ui/model/saving.ts";
import { currentSelection, selectOnly, toggleSelected } from "../../ui/model/selection.ts";
import { switchSource } from "../../ui/model/settings.ts";
import { startModel } from "../../ui/model/start.ts";
import { draftOf, shownDraft } from "../../ui/model/state.ts";
import type { DroppedFile } from "../../worker/dropped-file.ts";
import { archiveContents } from "./archive-contents.ts";
import { inputsOf, type FolderSpec } from "./game-folders.ts";
import { COMMAND } from "./run-command.ts";
import { serveApp } from "./served-app.ts";
import { MemoryHistory, MemoryStorage, TestWorker } from "./test-platform.ts";

/** As a browser lists a dropped folder. With no name, they are files dropped by themselves. */
export async function filesOf(name: string, spec: FolderSpec): Promise<DroppedFile[]> {
  const files = (await inputsOf(spec)).map(async ({ path, source }) => ({
    path: name ? `${name}/${path}` : path,
    file: new File([await source.read(0, source.size)], path, { lastModified: 1_000_000 }),
  }));
  return Promise.all(files);
}

export async function zipOf(spec: FolderSpec) {
  const files = (await inputsOf(spec)).map(
    async ({ path, source }) => [path, await source.read(0, source.size)] as const,
  );
  return zipSync(Object.fromEntries(await Promise.all(files)), { level: 0 });
}

/** The page's model, worked as the views work it. */
export class TestPage {
  readonly worker = new TestWorker();
  readonly downloads: { name: string; blob: Blob }[] = [];
  readonly model: PageModel;
  readonly lookForChanges: () => Promise<void>;

  constructor(
    readonly storage = new MemoryStorage(),
    readonly history = new MemoryHistory(),
    readonly servedKey?: string,
  ) {
    const download = (blob: Blob, name: string) => void this.downloads.push({ name, blob });
    this.model = startModel({ startWorker: this.worker.start, storage, history, servedKey, download });
    this.lookForChanges = diskWatcher(this.model);
  }

  /** A page with this folder dropped on it. */
  static async with(spec: FolderSpec, name = "game") {
    const page = new TestPage();
    await page.drop(name, spec);
    return page;
  }

  /** The page that `serve` opens. Requests whose address matches `blocked` fail. */
  static async serving(
    folder: string,
    options: string[] = [],
    { storage, blocked }: { storage?: MemoryStorage; blocked?: RegExp } = {},
  ) {
    const address = await serveApp(COMMAND, [folder, "--no-open", ...options]);
    const { fetch } = globalThis;
    vi.stubGlobal("fetch", (url: string, init: RequestInit) =>
      blocked?.test(url) ? Promise.reject(new TypeError("blocked")) : fetch(new URL(url, address), init),
    );
    onTestFinished(() => void vi.unstubAllGlobals());
    const page = new TestPage(storage, undefined, address.searchParams.get("key")!);
    await openFirstFolder(page.model);
    return page;
  }

  async idle() {
    do await nextTask();
    while (
      this.worker.callsUnderWay > 0 ||
      this.model.state.jobs.length > 0 ||
      this.model.state.draftStorage === "loading"
    );
  }

  async reload() {
    await this.idle();
    keepVisit(this.model);
    const page = new TestPage(this.storage, this.history, this.servedKey);
    await openFirstFolder(page.model);
    return page;
  }

  /** With no name, files are dropped by themselves. */
  async drop(name: string, spec: FolderSpec, handle?: FileSystemDirectoryHandle) {
    await openDropped(this.model, () => filesOf(name, spec), name !== "", handle && Promise.resolve(handle));
    await this.idle();
  }

  async insertDisc(spec: FolderSpec) {
    await openFiles(this.model, await filesOf("cd", spec), "disc");
  }

  /** All of them, with their details and buttons. */
  get messages() {
    const { messages } = this.model.state;
    return messages
      .map(({ text, details = [], actions = [] }) =>
        [text, ...details, ...actions.map(({ label }) => `[${label}]`)].join(" "),
      )
      .join("\n");
  }

  /** Presses a message's button. */
  async answer(label: string) {
    const offered = this.model.state.messages.flatMap(({ id, actions = [] }) =>
      actions.map((action) => ({ id, ...action })),
    );
    expect(offered.map((each) => each.label)).toContain(label);
    const { id, run } = offered.find((each) => each.label === label)!;
    dismiss(this.model, id);
    await run();
    await this.idle();
  }

  overview() {
    return this.model.call("overview", {});
  }

  async mountOrder() {
    return (await this.overview()).mounted.map(labelOfSource);
  }

  async source(name: string) {
    return allSources(await this.overview()).find((each) => labelOfSource(each) === name)!;
  }

  async switchOff(name: string) {
    switchSource(this.model, await this.source(name), false);
  }

  /** Winner first, and then those that are not mounted. */
  async copies(path: string) {
    const { copies, unmounted } = await this.model.call("pathDetails", {
      key: foldCase(path),
      source: this.model.place.filter.source,
    });
    return [...copies, ...unmounted];
  }

  async sourcesOf(path: string) {
    return (await this.model.call("pathDetails", { key: foldCase(path) })).copies.map(
      ({ sourceName }) => sourceName,
    );
  }

  async textOf(path: string) {
    return decodeText(await this.model.call("readCopy", { ref: (await this.copies(path))[0].ref }));
  }

  /** A folder's path ends in a slash. */
  select(path: string, withControl = false) {
    (withControl ? toggleSelected : selectOnly)(
      this.model,
      path.endsWith("/") ? folderId(path) : fileId(path),
      path,
    );
  }

  /** Opens a file's editor, and types at its start. */
  async edit(path: string, insert = "// mine\n") {
    const [copy] = await this.copies(path);
    reveal(this.model, path, { kind: "edit", copy });
    await (await editText(this.model, copy, newDraftId())).keep([{ from: 0, to: 0, insert }]);
  }

  get draft() {
    return draftOf(this.model.state);
  }

  get draftId() {
    return shownDraft(this.model.state)!.id;
  }

  get draftTitles() {
    return standingDrafts(this.model.state.drafts).map(titleOfDraft).sort();
  }

  /** What the Export dialog would ask for, as it opens and with these changes. */
  async exportRequest(...changes: Partial<ExportForm>[]) {
    const { model } = this;
    const steps = currentSelection(model.place);
    const [overview, selected] = [
      await this.overview(),
      steps.length > 0 ? await model.call("selectionSummary", { steps }) : undefined,
    ];
    const form = changes.reduce<ExportForm>(changedForm, startingForm(model.state, overview, selected));
    return exportRequestOf(model.state, overview, form) as ExportRequest;
  }

  async export(...changes: Partial<ExportForm>[]) {
    expect(await saveExport(this.model, await this.exportRequest(...changes))).toBeUndefined();
    return this.lastDownload();
  }

  async zipSelection() {
    await downloadZip(this.model, { kind: "selection", steps: this.model.place.selection }, "selection.zip");
    return this.lastDownload();
  }

  /** `texts` reads it as an archive or a zip. */
  async lastDownload() {
    const { name, blob } = this.downloads.at(-1)!;
    const bytes = Buffer.from(await blob.arrayBuffer());
    async function texts() {
      const files = name.endsWith(".zip")
        ? Object.entries(unzipSync(bytes))
        : (await archiveContents(bytes, name)).map((file) => [file.path, file.bytes] as const);
      return Object.fromEntries(files.map(([path, own]) => [path, decodeText(own)]));
    }
    return { name, bytes, texts };
  }

  async exportedTexts(...changes: Partial<ExportForm>[]) {
    return (await this.export(...changes)).texts();
  }

  /** All that the plan's dialog would say of a change. */
  async describePlan(change: FolderChange) {
    const plan = await this.model.call("previewChange", { change });
    return JSON.stringify([plan, await this.model.call("changeEffects", { change })]);
  }

  /** By default, the change whose plan is on screen. */
  async accept(change = (this.model.folder.dialog as { change: FolderChange }).change) {
    await makeChange(this.model, change, (await this.model.call("previewChange", { change })).basis);
  }

  check(verify = checksContents(this.model.folder)) {
    return this.model.call("check", { grouping: "archive", verify });
  }
}
