import { readContents } from "../../draft/draft-contents.ts";
import { readdirSync, readFileSync } from "node:fs";
import { join, relative, sep } from "node:path";
import { decodeText, encodeText } from "../../bytes/text.ts";
import type { Draft } from "../../draft/draft.ts";
import { changeDraft } from "../../engine/draft/draft.ts";
import { openGame } from "../../engine/open/open-game.ts";
import type { FileFilter } from "../../engine/files/file-filter.ts";
import { Workspace } from "../../engine/workspace.ts";
import { packFiles, plainFile } from "../../formats/hapi/pack-files.ts";
import type { PackOptions } from "../../formats/hapi/write-archive.ts";
import { SILENT_JOB } from "../../jobs/job.ts";
import type { InputFile } from "../../layering/open-sources.ts";

export type Contents = Record<string, string | Uint8Array>;

/** By path: a loose file's text or bytes, or the contents of an archive. */
export type FolderSpec = Record<string, string | Uint8Array | Contents>;

const bytesOf = (content: string | Uint8Array) =>
  typeof content === "string" ? encodeText(content) : content;

export function archiveOf(contents: Contents, options?: PackOptions) {
  return packFiles(
    Object.entries(contents).map(([path, content]) => ({ path, bytes: bytesOf(content) })),
    options,
  );
}

export function inputsOf(spec: FolderSpec): Promise<InputFile[]> {
  return Promise.all(
    Object.entries(spec).map(async ([path, content]) => {
      const isPlain = typeof content === "string" || content instanceof Uint8Array;
      return plainFile({ path, bytes: isPlain ? bytesOf(content) : await archiveOf(content) });
    }),
  );
}

export function specOfFolder(folder: string): Contents {
  const files = readdirSync(folder, { recursive: true, withFileTypes: true }).filter((entry) =>
    entry.isFile(),
  );
  const paths = files.map((entry) => join(entry.parentPath, entry.name));
  return Object.fromEntries(
    paths.map((path) => [relative(folder, path).replaceAll(sep, "/"), readFileSync(path)]),
  );
}

/** A workspace on a made-up folder, or on one from the disk. */
export async function workspaceOf(spec: FolderSpec | string) {
  const workspace = new Workspace();
  await openInto(workspace, [await inputsOf(typeof spec === "string" ? specOfFolder(spec) : spec)]);
  return workspace;
}

/** Opens these in place of what the workspace has, each on top of the last. Gives what they replaced of each other. */
export async function openInto(workspace: Workspace, batches: InputFile[][], job = SILENT_JOB) {
  const parts = batches.map((inputs) => ({ title: "game", inputs }));
  return (await openGame(parts, { into: workspace }, job)).replaced;
}

export function readJson(file: string): unknown {
  return JSON.parse(readFileSync(file, "utf8"));
}

export function idOf({ game }: Workspace, name: string) {
  return game.sources.find((source) => source.name === name)!.id;
}

/** Gives the workspace a new draft. */
export function startDraft(workspace: Workspace, name: string, contents: Record<string, string>) {
  const files = Object.entries(contents).map(([path, text]) => ({
    path,
    contents: new Blob([text]),
    date: 0,
  }));
  return changeDraft(workspace, {
    commands: [
      { kind: "start", name },
      { kind: "put", files },
    ],
  });
}

export async function draftTexts(draft: Draft | undefined) {
  const texts = draft?.files.map(
    async ({ path, contents }) => [path, decodeText(await readContents(contents))] as const,
  );
  return Object.fromEntries(await Promise.all(texts ?? []));
}

export const NO_FILTER: FileFilter = { query: "", show: "all" };
