import { basename } from "node:path";
import { makeClone, reportOfClone } from "../../engine/operations/cloning.ts";
import { nameWarnings } from "../../export/export-warnings.ts";
import { plainFile } from "../../formats/hapi/pack-files.ts";
import { writeArchive } from "../../formats/hapi/write-archive.ts";
import { refuseToOverwrite, replaceFile } from "../../node/file-sink.ts";
import { countOf, formatSize } from "../../wording/format.ts";
import { EXIT, type Run } from "../command.ts";
import { openGame, refuseToReplaceSource } from "../open-game.ts";
import type { FolderOptions, JsonOptions, TargetOptions } from "../options.ts";
import { log, printJson, printLines } from "../output.ts";

interface Options extends FolderOptions, TargetOptions, JsonOptions {
  name?: string;
  builder?: string[];
  copyWeapons?: boolean;
  copyWreck?: boolean;
}

export const run: Run<Options> = async ([folder, unit, code], options, work) => {
  const { target, force, json, name, builder, copyWeapons, copyWreck } = options;
  if (!force) refuseToOverwrite(target);
  const opened = await openGame(folder, options, work);
  refuseToReplaceSource(target, opened);
  const { workspace } = opened;

  const request = { unit, code, name, builders: builder, copiesWeapons: copyWeapons, copiesWreck: copyWreck };
  const clone = await makeClone(workspace, request, work);
  clone.warnings.push(...nameWarnings(basename(target), "v1"));
  const files = clone.files.map(plainFile);
  const { size } = await replaceFile(target, (sink) => writeArchive({ files }, sink, { format: "v1" }, work));
  await (json ? printJson(reportOfClone(clone)) : printLines(clone.done));
  for (const warning of clone.warnings) log(`Warning: ${warning}`);
  log(`Packed ${countOf(files.length, "file")} into ${target} (${formatSize(size)})`);
  return EXIT.ok;
};
