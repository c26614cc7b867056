import { basename, resolve } from "node:path";
import type { GameFolder } from "../../engine/workspace.ts";
import { readDrop } from "../../engine/open/unpack-inputs.ts";
import { HpiError } from "../../bytes/error.ts";
import type { Work } from "../../jobs/work.ts";
import { statOf } from "../../node/file-source.ts";
import { listFolder } from "../../node/list-folder.ts";
import { fileAt } from "../../node/open-from-disk.ts";
import { scratchOutput } from "../../node/scratch-output.ts";
import { changeFolder, openManaged, type ChangeOptions } from "../change-folder.ts";
import type { Run } from "../command.ts";
import { log } from "../output.ts";

export const run: Run<ChangeOptions> = async ([folder, path], options, work) => {
  const workspace = await openManaged(folder, options, work, [await readMod(path, work)]);
  return changeFolder(workspace, { kind: "install", what: { from: "added" } }, options, work);
};

/** As the app opens it when it is dropped. */
async function readMod(path: string, { job }: Work): Promise<GameFolder["added"][number]> {
  const listing = statOf(path).isDirectory() ? listFolder(path) : undefined;
  if (listing?.unreadable.length) throw listing.unreadable[0];
  const name = basename(resolve(path));
  const dropped = listing?.files.map((file) => ({ ...file, path: `${name}/${file.path}` })) ?? [fileAt(path)];
  const { title, inputs, messages, alternatives } = await readDrop(dropped, {}, scratchOutput, job);
  const failure = messages.find(({ tone }) => tone === "error");
  if (failure) throw new HpiError("damaged", failure.text);
  for (const { path, rival } of alternatives)
    log(`${path} looks like an alternative to ${rival}, and is not installed.`);
  return { title, inputs };
}
