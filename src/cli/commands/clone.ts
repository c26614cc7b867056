import { basename } from "node:path";
import { cloneAsArchive } from "../../engine/definitions/cloning.ts";
import { writePack } from "../../engine/packs/combining.ts";
import { replaceFile } from "../../node/file-sink.ts";
import { allowedFile } from "../../node/write-rule.ts";
import { countOf, formatSize } from "../../wording/format.ts";
import { EXIT, type Run } from "../command.ts";
import { logWarnings } from "../log-results.ts";
import { openOperand, sourcesToKeep } from "../open-operand.ts";
import type { TargetOptions } from "../options.ts";
import { log, printJson, printLines } from "../output.ts";

interface Options extends TargetOptions {
  name?: string;
  builder?: string[];
  copyWeapons?: boolean;
  copyWreck?: boolean;
  copyModel?: boolean;
  thisInstall?: boolean;
}

export const run: Run<Options> = async ([folder, unit, code], options, work) => {
  const { force, json, name, builder, copyWeapons, copyWreck, copyModel } = options;
  const opened = await openOperand(folder, options, work);
  const target = await allowedFile(options.target, { force, keep: sourcesToKeep(opened) });
  const { workspace } = opened;

  const request = {
    unit,
    code,
    name,
    builders: builder,
    copiesWeapons: copyWeapons,
    copiesWreck: copyWreck,
    copiesModel: copyModel,
  };
  const { pack, report } = await cloneAsArchive(
    workspace,
    { ...request, packFor: options.thisInstall ? "install" : "base", archiveName: basename(target) },
    work,
  );
  const { size } = await replaceFile(target, (sink) => writePack(sink, pack, work));
  await (json ? printJson(report) : printLines(report.done));
  logWarnings(report.warnings);
  log(`Packed ${countOf(report.files.length, "file")} into ${target} (${formatSize(size)})`);
  return EXIT.ok;
};
