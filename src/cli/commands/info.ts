import { archiveReport, ownRefusal } from "../../engine/archives/mount-reports.ts";
import { openLoneArchive } from "../../engine/open/open-game.ts";
import { fileAt } from "../../node/open-from-disk.ts";
import { countOf, formatSize } from "../../wording/format.ts";
import { EXIT, type Run } from "../command.ts";
import { columns, printJson, printLines } from "../output.ts";

const VERSIONS = { 1: "1 (Total Annihilation)", 2: "2 (TA: Kingdoms)" };

export const run: Run = async ([path], { json }, work) => {
  const file = fileAt(path);
  const { source } = await openLoneArchive(file, work.job);
  const report = archiveReport(source);
  if (json) return printJson(report).then(() => EXIT.ok);

  const { version, key, trailer, files, bytes, verdict, remark } = report;
  const refusal = await ownRefusal(source, work);
  const sizeOf = (size: number): string =>
    size < 1024 ? countOf(size, "byte") : `${formatSize(size)} (${countOf(size, "byte")})`;
  const rows = [
    ["Archive", source.name],
    ["Size", sizeOf(file.size)],
    ["Version", version && VERSIONS[version]],
    ["Key", key === null ? null : `0x${key.toString(16).toUpperCase().padStart(2, "0")}`],
    ["Trailer", version && (trailer ? "yes" : "no")],
    ["Holds", files === null ? null : countOf(files, "file")],
    ["Unpacked", bytes === null ? null : sizeOf(bytes)],
    // The verdict is TA's, and rests on the directory alone.
    ["Fault", refusal && (version === 2 || refusal.hasDamagedFiles) ? refusal.detail : null],
  ];
  await printLines([
    ...columns(rows.filter((row): row is string[] => !!row[1])),
    "",
    verdict,
    ...(refusal ? [refusal.advice] : []),
    ...(remark ? [remark] : []),
  ]);
  return EXIT.ok;
};
