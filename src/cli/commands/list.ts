import { sumOf } from "../../collections/collections.ts";
import { readPackings, type Packing } from "../../engine/packings.ts";
import type { GameFile } from "../../formats/hapi/archive.ts";
import type { Work } from "../../formats/hapi/runner.ts";
import type { Copy } from "../../layering/source.ts";
import { countOf, formatSize } from "../../wording/format.ts";
import { entriesOf, matching } from "../chosen-files.ts";
import { EXIT, type Run } from "../command.ts";
import { markedName } from "../mount-lines.ts";
import { openGame, type Opened } from "../open-game.ts";
import type { FolderOptions, JsonOptions, PatternOptions } from "../options.ts";
import { columns, printJson, printLines, tell } from "../output.ts";
import { fileReport, mountReport, verdictReport, type FileReport } from "../reports.ts";

type Options = FolderOptions & PatternOptions & JsonOptions & { verbose?: boolean };

/** Both are null where the entry's record is damaged. */
interface VerboseRow extends FileReport {
  method: "lz77" | "zlib" | "none" | null;
  packedSize: number | null;
}

export const run: Run<Options> = async ([path], options, work) => {
  const opened = await openGame(path, options, work);
  const all = opened.lone ? entriesOf(opened.lone) : opened.game.files.sorted.map(({ copies }) => copies[0]);
  const copies = matching(all, options.pattern);
  if (copies.length === 0 && options.pattern) tell(`No file matches ${options.pattern.join(" or ")}.`);

  if (!options.verbose) {
    await (options.json
      ? printJson(copies.map(fileReport))
      : printLines(copies.map(({ file }) => file.path)));
    return EXIT.ok;
  }
  const rows = await verboseRows(copies, work);
  if (options.json) {
    await printJson(rows);
    for (const line of verdictLines(opened)) tell(line);
  } else await printLines([...tableOf(rows), ...verdictLines(opened)]);
  return EXIT.ok;
};

async function verboseRows(copies: Copy[], { job }: Work): Promise<VerboseRow[]> {
  const packings = new Map<GameFile, Packing>();
  for (const archive of new Set(copies.flatMap(({ file }) => file.archive ?? [])))
    for (const [entry, packing] of await readPackings(archive, job)) packings.set(entry, packing);

  return copies.map((copy) => {
    const { file } = copy;
    const asLoose: Packing = { method: "stored", packedSize: file.size };
    const { method = null, packedSize = null } = (file.archive ? packings.get(file) : asLoose) ?? {};
    return { ...fileReport(copy), method: method === "stored" ? "none" : method, packedSize };
  });
}

function tableOf(rows: VerboseRow[]): string[] {
  const cells = rows.map((row) => [
    row.size,
    row.packedSize ?? "?",
    row.method ?? "damaged",
    markedName(row.source, row),
    row.path,
  ]);
  const total = `${countOf(rows.length, "file")}, ${formatSize(sumOf(rows, ({ size }) => size))}`;
  return [...columns([["Size", "Packed", "Method", "Source", "Path"], ...cells]), "", total];
}

function verdictLines({ game, lone }: Opened): string[] {
  if (lone) {
    const { verdict, remark } = verdictReport(lone);
    return remark ? [verdict, remark] : [verdict];
  }
  const { mounted, skipped } = mountReport(game);
  return [
    `${game.profile.name} would mount ${mounted.length} of ${countOf(mounted.length + skipped.length, "archive")}`,
    ...skipped.map((row) => `  not ${markedName(row.name, row)}: ${row.reason} (${row.detail})`),
  ];
}
