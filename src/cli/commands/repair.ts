import { HpiError } from "../../bytes/error.ts";
import { ownRefusal } from "../../engine/archives/mount-reports.ts";
import { repairInto } from "../../engine/export/saving.ts";
import { openLoneArchive } from "../../engine/open/open-game.ts";
import { replaceFile } from "../../node/file-sink.ts";
import { fileAt } from "../../node/open-from-disk.ts";
import { allowedFile } from "../../node/write-rule.ts";
import { EXIT, type Run } from "../command.ts";
import type { TargetOptions } from "../options.ts";
import { log, printJson } from "../output.ts";

export const run: Run<TargetOptions> = async ([path], { target: wanted, force, json }, work) => {
  const { source } = await openLoneArchive(fileAt(path), work.job);
  const refusal = await ownRefusal(source, work);
  if (refusal && !refusal.canRepair)
    throw new HpiError("damaged", `it cannot be repaired: ${refusal.detail}. ${refusal.advice}`, {
      source: source.name,
    });
  const target = refusal ? await allowedFile(wanted, { force }) : wanted;
  if (refusal) await replaceFile(target, (sink) => repairInto(sink, source, work));
  log(
    refusal
      ? `Wrote ${target}, with the trailer that ${source.name} lacked.`
      : `${source.name} has its trailer, so nothing was written. To look for damage, run verify.`,
  );
  if (json) await printJson({ repaired: refusal !== undefined });
  return EXIT.ok;
};
