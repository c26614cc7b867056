import type { GameFile } from "../../formats/hapi/archive.ts";
import { verifyFiles } from "../../formats/hapi/verify.ts";
import { LOOSE_NAME, sortedBy } from "../../layering/source.ts";
import { countOf } from "../../wording/format.ts";
import { EXIT, type Run } from "../command.ts";
import { openOperand } from "../open-game.ts";
import type { FolderOptions, JsonOptions } from "../options.ts";
import { printJson, printLines } from "../output.ts";

/** For an archive that is damaged as a whole, `path` is its own name. */
interface Finding {
  path: string;
  source: string;
  message: string;
}

export const run: Run<FolderOptions & JsonOptions> = async ([path], options, work) => {
  const opened = await openOperand(path, options, work);
  const sources = sortedBy(opened.sources, ({ name }) => name);
  // Hidden copies and skipped archives too: a rename can bring any of them into play.
  const files = sources.flatMap((source) => source.files);
  const verification = await verifyFiles(files, work);

  const unopened = sources.flatMap(({ name, inspection: { error } = {} }): Finding[] =>
    error && (opened.lone || error.code !== "saved-game")
      ? [{ path: name, source: name, message: error.reason }]
      : [],
  );
  const inFiles = [
    ...opened.unreadable.map(({ path = "", reason }) => ({ path, source: LOOSE_NAME, message: reason })),
    ...verification.damaged.map(({ file, error }) => findingOn(file, error.reason)),
  ];
  const remarks = verification.remarks.map(({ file, remark }) => findingOn(file, remark));
  const damaged = [...unopened, ...inFiles];

  if (options.json) await printJson({ files: files.length, damaged, remarks });
  else {
    const broken = unopened.length > 0 ? `; ${countOf(unopened.length, "archive")} could not be opened` : "";
    await printLines([
      ...remarks.map(({ source, path, message }) => `remark: ${source}: ${path}: ${message}`),
      ...unopened.map(({ source, message }) => `damaged: ${source}: ${message}`),
      ...inFiles.map(({ source, path, message }) => `damaged: ${source}: ${path}: ${message}`),
      `${countOf(files.length, "file")}, ${inFiles.length || "none"} damaged${broken}`,
    ]);
  }
  return damaged.length > 0 ? EXIT.failure : EXIT.ok;
};

function findingOn({ path, archive }: GameFile, message: string): Finding {
  return { path, source: archive?.name ?? LOOSE_NAME, message };
}
