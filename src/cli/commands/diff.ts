import { basename, resolve } from "node:path";
import { changelogAsMarkdown, changelogOf } from "../../compare/changelog.ts";
import { compareSides, diffRecord } from "../../compare/compare-sides.ts";
import { isFingerprint, readFingerprint } from "../../compare/fingerprint.ts";
import type { Side } from "../../compare/sides.ts";
import type { Work } from "../../jobs/work.ts";
import { statOf } from "../../node/file-source.ts";
import { fileAt } from "../../node/open-from-disk.ts";
import { EXIT, type Run } from "../command.ts";
import { openGame } from "../open-game.ts";
import type { FolderOptions, JsonOptions } from "../options.ts";
import { logError, printJson, printLines, writeBytes } from "../output.ts";

interface Options extends FolderOptions, JsonOptions {
  patch?: boolean;
  markdown?: boolean;
}

export const run: Run<Options> = async (paths, options, work) => {
  const [before, after] = [await openSide(paths[0], options, work), await openSide(paths[1], options, work)];
  const diff = await compareSides(before, after, options.patch ?? false, work);
  if (options.json) await printJson(diffRecord(diff));
  else if (options.markdown) await writeBytes(changelogAsMarkdown(diff));
  else
    await printLines(
      changelogOf(diff, true).flatMap(({ heading, lines }) => [heading, ...lines.map((line) => `  ${line}`)]),
    );
  if (diff.isIncomplete) logError("some files could not be read, so the comparison is not whole");
  return diff.isIncomplete || before.hasGaps || after.hasGaps ? EXIT.failure : EXIT.ok;
};

async function openSide(path: string, options: Options, work: Work): Promise<Side & { hasGaps?: boolean }> {
  const label = basename(resolve(path));
  const file = statOf(path).isDirectory() ? undefined : fileAt(path);
  if (file && (await isFingerprint(file)))
    return { label, fingerprint: await readFingerprint(path, file.source) };
  const { workspace, unreadable } = await openGame(
    path,
    file ? { ...options, disc: undefined } : options,
    work,
  );
  return { label, game: workspace.game, hasGaps: unreadable.length > 0 };
}
