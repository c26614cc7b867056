import { countOf, formatSize } from "../../bytes/wording.ts";
import { openSource } from "../../layering/open-sources.ts";
import { SKIP_REASONS } from "../../layering/skip-reasons.ts";
import { fileAt } from "../../node/open-from-disk.ts";
import { EXIT, type Run } from "../command.ts";
import type { JsonOptions } from "../options.ts";
import { columns, printJson, printLines } from "../output.ts";
import { archiveReport } from "../reports.ts";

const VERSIONS = { 1: "1 (Total Annihilation)", 2: "2 (TA: Kingdoms)" };

export const run: Run<JsonOptions> = async ([path], { json }) => {
  const file = fileAt(path);
  const source = await openSource(file);
  const report = archiveReport(source);
  if (json) return printJson(report).then(() => EXIT.ok);

  const { version, key, trailer, files, bytes, reason, verdict, remark } = report;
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
    // The verdict names only the first fault.
    ["Fault", reason === "version" || reason === "no-trailer" ? source.inspection.error?.reason : null],
  ];
  await printLines([
    ...columns(rows.filter((row): row is string[] => !!row[1])),
    "",
    verdict,
    // A sound Kingdoms archive needs no mending.
    ...(reason && !(version === 2 && files !== null) ? [SKIP_REASONS[reason].advice] : []),
    ...(remark ? [remark] : []),
  ]);
  return EXIT.ok;
};
