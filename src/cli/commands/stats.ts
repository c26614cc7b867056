import { sumOf } from "../../collections/collections.ts";
import { layeringSummary } from "../../export/layering-report.ts";
import { countOf, formatNumber, formatSize } from "../../wording/format.ts";
import { EXIT, type Run } from "../command.ts";
import { markedName, profileLine, skippedLines } from "../mount-lines.ts";
import { openGame } from "../open-game.ts";
import type { FolderOptions, JsonOptions } from "../options.ts";
import { columns, printJson, printLines } from "../output.ts";

export const run: Run<FolderOptions & JsonOptions> = async ([folder], options, work) => {
  const { game } = await openGame(folder, options, work);
  const { files, bytes, mounted, skipped } = layeringSummary(game);
  const sources = mounted
    .filter((row) => row.group !== "loose" || row.files > 0)
    .map(({ name, late, disc, files, won, lost, unique }) => ({
      name,
      late,
      disc,
      files,
      won,
      lost,
      unique,
    }));
  const contested = sumOf(sources, ({ won }) => won);
  if (options.json) {
    await printJson({ profile: game.profile.id, files, bytes, contested, sources, skipped });
    return EXIT.ok;
  }

  const rows = sources.map((row) => [markedName(row.name, row), row.files, row.won, row.lost, row.unique]);
  await printLines([
    profileLine(game),
    `${countOf(files, "file")}, ${formatSize(bytes)}; ${formatNumber(contested)} in more than one source`,
    "",
    ...columns([["Source", "Files", "Won", "Lost", "Unique"], ...rows]),
    ...skippedLines(skipped),
  ]);
  return EXIT.ok;
};
