import { groupBy } from "../../bytes/collections.ts";
import type { HpiError } from "../../bytes/error.ts";
import { countOf, listOf } from "../../bytes/wording.ts";
import type { GameFile } from "../../hapi/archive.ts";
import type { Work } from "../../hapi/runner.ts";
import { verifyFiles, type Damage } from "../../hapi/verify.ts";
import type { Observation } from "../finding.ts";
import { textFilesOf, type Install } from "../install.ts";
import type { CheckOptions } from "../rule-table.ts";

/** Kept, so that a change to the draft or the mount order does not unpack a whole game again. */
const verdicts = new WeakMap<GameFile, HpiError | undefined>();

async function damageOf(files: readonly GameFile[], work: Work): Promise<Damage[]> {
  const unknown = files.filter((file) => !verdicts.has(file));
  const { damaged } = await verifyFiles(unknown, work);
  for (const file of unknown) verdicts.set(file, undefined);
  for (const { file, error } of damaged) verdicts.set(file, error);
  return files.flatMap((file) => {
    const error = verdicts.get(file);
    return error ? { file, error } : [];
  });
}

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
  const damaged = await damageOf(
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
