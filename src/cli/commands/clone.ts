import { basename } from "node:path";
import { makeClone, reportOfClone } from "../../engine/definitions/cloning.ts";
import { nameWarnings } from "../../export/export-warnings.ts";
import { plainFile } from "../../formats/hapi/pack-files.ts";
import { writeArchive } from "../../formats/hapi/write-archive.ts";
import { replaceFile } from "../../node/file-sink.ts";
import { allowedFile } from "../../node/write-rule.ts";
import { countOf, formatSize } from "../../wording/format.ts";
import { EXIT, type Run } from "../command.ts";
import { allSourcesOnDisk, openGame } from "../open-game.ts";
import type { FolderOptions, JsonOptions, TargetOptions } from "../options.ts";
import { log, printJson, printLines } from "../output.ts";

interface Options extends FolderOptions, TargetOptions, JsonOptions {
  name?: string;
  builder?: string[];
  copyWeapons?: boolean;
  copyWreck?: boolean;
}

export const run: Run<Options> = async ([folder, unit, code], options, work) => {
  const { force, json, name, builder, copyWeapons, copyWreck } = options;
  const opened = await openGame(folder, options, work);
  const target = await allowedFile(options.target, { force, keep: allSourcesOnDisk(opened) });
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
