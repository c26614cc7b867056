import { basename } from "node:path";
import { HpiError } from "../../bytes/error.ts";
import type { ByteSource } from "../../bytes/source.ts";
import { planRepack } from "../../engine/export/repack.ts";
import { Workspace } from "../../engine/workspace.ts";
import type { GameFile } from "../../formats/hapi/archive.ts";
import { DamagedFilesError } from "../../formats/hapi/verify.ts";
import { writeArchive, type PackOptions } from "../../formats/hapi/write-archive.ts";
import { isInGameFolder } from "../../layering/game-names.ts";
import type { Source } from "../../layering/source.ts";
import { replaceFile } from "../../node/file-sink.ts";
import { allowedFile } from "../../node/write-rule.ts";
import { countOf, formatSize } from "../../wording/format.ts";
import { changeReport, logChanges } from "../changed-winners.ts";
import { EXIT, type Run } from "../command.ts";
import { allSourcesOnDisk, openGame, type Opened } from "../open-game.ts";
import type { FolderOptions, JsonOptions, TargetOptions } from "../options.ts";
import { log, printJson, withChecksumWarnings } from "../output.ts";

interface Options extends Omit<PackOptions, "method">, FolderOptions, TargetOptions, JsonOptions {
  method?: "lz77" | "zlib" | "none";
  skipDamaged?: boolean;
}

export const run: Run<Options> = async (paths, options, work) => {
  const { force, key, shareIdentical, smallest, skipDamaged, json } = options;
  const opened: Opened[] = [];
  for (const path of paths) opened.push(await openGame(path, options, work));
  const target = await allowedFile(options.target, { force, keep: opened.flatMap(sourcesNotRepacked) });
  const workspace = mountTogether(opened);
  const { plan, format, leftOut, warnings, order } = await planRepack(
    workspace,
    { name: basename(target), format: options.format, skipDamaged },
    work,
  );
  const { changes } = plan;
  const packing = {
    format,
    key,
    shareIdentical,
    smallest,
    method: options.method === "none" ? ("stored" as const) : options.method,
  };
  for (const warning of warnings) log(`Warning: ${warning}`);
  const { size } = await replaceFile(target, (sink) =>
    writeArchive(plan, sink, packing, withChecksumWarnings(work, warnings)),
  ).catch((error: unknown) => {
    if (error instanceof DamagedFilesError)
      log("Nothing was written. With --skip-damaged, the undamaged files are packed.");
    throw error;
  });

  if (paths.length > 1) log(`Merged from the highest priority to the lowest: ${order.join(", ")}`);
  for (const { path, reason } of leftOut) log(`Left out ${path}: ${reason}.`);
  logChanges("One archive has one stored order", changes);
  log(
    `Packed ${countOf(plan.files.length, "file")} (${formatSize(plan.size)}) into ${target} (${formatSize(size)})`,
  );
  if (json)
    await printJson({
      files: plan.files.length,
      bytes: plan.size,
      archiveBytes: size,
      leftOut,
      warnings,
      changes: changes.map(changeReport),
    });
  return EXIT.ok;
};

/** An archive may be repacked in place. A zip may not, and neither may an archive that a folder does not mount. */
function sourcesNotRepacked(opened: Opened): ByteSource[] {
  const { loneArchive, game } = opened.workspace;
  const packed = new Set(game.files.sources.map(({ inspection }) => inspection?.archive?.source));
  return loneArchive ? [] : allSourcesOnDisk(opened).filter((source) => !packed.has(source));
}

/** One source of any kind, or several archives as if they lay in one folder. */
function mountTogether(opened: Opened[]): Workspace {
  const [{ workspace, unreadable }] = opened;
  if (unreadable.length > 0) throw unreadable[0];
  if (opened.length === 1) return workspace;
  const archives = opened.flatMap(archivesOf);
  workspace.mount(archives.map((archive, index) => ({ ...archive, id: String(index) })));
  return workspace;
}

/** An archive by itself, or those of a zip. */
function archivesOf({ workspace, path, file }: Opened): Source[] {
  const { loneArchive, game } = workspace;
  if (loneArchive) return [loneArchive];
  const archives = game.layers.map(({ source }) => source).filter(({ kind }) => kind === "archive");
  const loose = game.sources.flatMap(({ kind, files }) => (kind === "loose" ? files : []));
  const isData = ({ path }: GameFile): boolean => isInGameFolder(path, game.profile);
  if (!file || archives.length === 0 || loose.some(isData))
    throw new HpiError(
      "bad-option",
      `only archives, and zips of them, can be merged. Repack ${path} by itself first`,
    );
  for (const each of loose) log(`Left out ${each.path} of ${path}: it is in no archive.`);
  for (const { source, detail } of game.skipped) log(`Left out ${source.name} of ${path}: ${detail}.`);
  return archives;
}
