import { groupBy } from "../../bytes/collections.ts";
import { countOf, listOf } from "../../bytes/wording.ts";
import type { Work } from "../../hapi/runner.ts";
import { verifyFiles } from "../../hapi/verify.ts";
import type { Observation } from "../finding.ts";
import { textFilesOf, type Install } from "../install.ts";
import type { CheckOptions } from "../rule-table.ts";

/** Only a file that wins its path is ever read. Damage that the other rules ran into is reported unasked. */
export async function findDamagedArchives(
  install: Install,
  work: Work,
  { verify }: CheckOptions,
): Promise<Observation[]> {
  const { files } = install.game;
  const met = textFilesOf(install).flatMap(({ copy: { file }, document: { error } }) =>
    error && error.code !== "limit" ? [{ file, error }] : [],
  );
  const packed = verify ? files.listing(({ copies }) => copies[0].file.archive !== undefined) : [];
  const { damaged } = await verifyFiles(
    packed.map(({ file }) => file),
    work,
  );
  const all = [...new Map([...met, ...damaged].map(({ file, error }) => [file, error]))].flatMap(
    ([file, { reason }]) => {
      const copy = files.winner(file.path);
      return copy ? [{ copy, reason }] : [];
    },
  );
  return [...groupBy(all, ({ copy }) => copy.source)].map(([source, own]) => ({
    subject: source.id,
    severity: "error",
    message: `${source.name} has ${countOf(own.length, "damaged file")} (${listOf(own.map(({ copy }) => copy.file.path))}). The game exits when it reads one.`,
    advice: "Download or copy it again.",
    places: own.map(({ copy }) => ({ copy })),
    details: own.map(({ copy, reason }) => `${copy.file.path}: ${reason}`),
    explains: own.map(({ copy }) => copy.file),
  }));
}
