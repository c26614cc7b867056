import { packFolder, type PackFolderOptions } from "../../node/pack-folder.ts";
import { countOf, formatSize } from "../../wording/format.ts";
import { EXIT, type Run } from "../command.ts";
import { logChanges, logWarnings } from "../log-results.ts";
import { log, printJson } from "../output.ts";
import { delayOptimising } from "../work.ts";

interface Options extends Omit<PackFolderOptions, "method"> {
  target: string;
  method?: "lz77" | "zlib" | "none";
}

export const run: Run<Options> = async ([folder], { target: wanted, method, json, ...options }, work) => {
  delayOptimising();
  const packing = { ...options, method: method === "none" ? "stored" : method } as const;
  const { target, format, ...packed } = await packFolder(folder, wanted, packing, work);
  if (!options.format && format === "v2") log("It is for Kingdoms, so it is packed as version 2.");

  for (const { path, reason } of packed.leftOut) log(`Left out ${path}: ${reason}.`);
  logWarnings(packed.warnings);
  logChanges("Version 2 stores a folder's files before its subfolders", packed.changes);
  const contents = `${countOf(packed.files, "file")} (${formatSize(packed.bytes)})`;
  log(`Packed ${contents} into ${target} (${formatSize(packed.archiveBytes)})`);
  if (json) await printJson(packed);
  return EXIT.ok;
};
