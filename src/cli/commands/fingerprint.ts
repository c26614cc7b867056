import { UNREADABLE } from "../../compare/file-hashes.ts";
import { takeFingerprint, writeFingerprint } from "../../compare/fingerprint.ts";
import { loadGame } from "../../game/loaded-game.ts";
import { replaceFile } from "../../node/file-sink.ts";
import { allowedFile } from "../../node/write-rule.ts";
import { countOf, formatSize } from "../../wording/format.ts";
import { EXIT, type Run } from "../command.ts";
import { allSourcesOnDisk, openGame } from "../open-game.ts";
import type { FolderOptions, JsonOptions, TargetOptions } from "../options.ts";
import { log, printJson } from "../output.ts";

export const run: Run<FolderOptions & TargetOptions & JsonOptions> = async ([source], options, work) => {
  const { force, json } = options;
  const opened = await openGame(source, options, work);
  const target = await allowedFile(options.target, { force, keep: allSourcesOnDisk(opened) });
  const { workspace, unreadable } = opened;
  if (unreadable.length > 0) throw unreadable[0];
  const fingerprint = await takeFingerprint(await loadGame(workspace.game, work), work);
  const bytes = writeFingerprint(fingerprint);
  await replaceFile(target, async (sink) => {
    await sink.write(0, bytes);
    await sink.finish();
  });
  const { files, units, maps } = fingerprint;
  const damaged = files.filter(({ hash }) => hash === UNREADABLE);
  for (const { path, source } of damaged)
    log(`Warning: ${path} of ${source} cannot be read, so it has no hash.`);
  log(`Wrote the fingerprint of ${countOf(files.length, "file")} to ${target} (${formatSize(bytes.length)})`);
  if (json)
    await printJson({
      files: files.length,
      units: units.length,
      maps: maps.length,
      unreadable: damaged.map(({ path }) => path),
    });
  return EXIT.ok;
};
