import { asBadInput, HpiError } from "../bytes/error.ts";
import { extensionOf } from "../bytes/paths.ts";
import { failingSource } from "../bytes/source.ts";
import { listOf } from "../bytes/wording.ts";
import type { Output } from "../engine/output.ts";
import type { OpenMode, Workspace } from "../engine/workspace.ts";
import { requireCount, LIMITS } from "../hapi/limits.ts";
import type { Work } from "../hapi/runner.ts";
import { arrangeDrop } from "../layering/game-root.ts";
import { isSeenByGame, type InputFile } from "../layering/open-sources.ts";
import { fileSource } from "./file-source.ts";

/** Its path starts with the name of what was dropped. It has no `file` if the browser would not give it. */
export interface DroppedFile {
  path: string;
  file?: File;
}

export interface Opened {
  title: string;
  notices: string[];
  /** One for each zip that could not be opened. */
  failures: string[];
}

let staged: DroppedFile[] = [];
/** What the open zips were unpacked into. */
let unzipped: Output[] = [];

/** A drop comes in parts, because posting thousands of files at once would stall the page. */
export function stage(_: Workspace, { files, isFirst }: { files: DroppedFile[]; isFirst: boolean }): void {
  staged = isFirst ? files : staged.concat(files);
  requireCount(staged.length, LIMITS.entries, "the number of dropped files");
}

export async function openStaged(
  workspace: Workspace,
  { mode }: { mode: OpenMode },
  { job }: Work,
): Promise<Opened> {
  const dropped = staged.splice(0);
  const zips = dropped.filter(({ path }) => extensionOf(path) === "zip" && !path.includes("/"));
  let inputs = dropped.filter((each) => !zips.includes(each)).map(inputOf);
  const outputs: Output[] = [];
  const failures: HpiError[] = [];
  try {
    for (const zip of zips) {
      const { unzip } = await import("./unzip.ts");
      try {
        const { files, output } = await unzip(inputOf(zip), job);
        outputs.push(output);
        inputs = inputs.concat(files);
      } catch (error) {
        failures.push(asBadInput(error).at({ source: zip.path }));
      }
    }
    if (failures.length > 0 && inputs.length === 0) throw failures[0];

    const { files, title, notices } = arrangeDrop(inputs);
    if (
      mode === "disc" &&
      files.length > 0 &&
      !files.some((file) => isSeenByGame({ ...file, onDisc: true }))
    ) {
      throw new HpiError("not-found", "it has no .hpi file at its top, so it is no game disc", {
        source: title,
      });
    }
    const replaced = await workspace.open(files, mode, job);
    if (replaced.length > 0)
      notices.push(`The new ${listOf(replaced)} took the place of what was open under that name.`);
    if (mode !== "disc") {
      if (mode === "replace") await discardAll(unzipped.splice(0));
      unzipped = [...unzipped, ...outputs];
    }
    return { title, notices, failures: failures.map(({ message }) => message) };
  } catch (error) {
    await discardAll(outputs);
    throw error;
  }
}

function discardAll(outputs: Output[]): Promise<unknown> {
  return Promise.all(outputs.map((output) => output.discard()));
}

function inputOf({ path, file }: DroppedFile): InputFile {
  const source = file
    ? fileSource(file)
    : failingSource(new HpiError("unreadable", "the browser could not open it"));
  // macOS gives accented letters in two parts, which the game's code page cannot hold.
  return {
    path: path.normalize("NFC"),
    size: source.size,
    date: file && Math.floor(file.lastModified / 1000),
    source,
  };
}
