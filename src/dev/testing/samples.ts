import { createHash } from "node:crypto";
import { existsSync, readFileSync } from "node:fs";
import { join, resolve } from "node:path";

const PROJECT = resolve(import.meta.dirname, "../../..");

/** Made-up game folders and archives, with their right results. */
export const FIXTURES = join(PROJECT, "e2e/fixtures");

/** Real archives by other people. They are no part of the project, so tests on them may be skipped. */
export const SAMPLES = resolve(PROJECT, process.env.HPI_SAMPLES ?? "../shared/samples");
export const hasSamples = existsSync(join(SAMPLES, "entries.tsv"));

if (process.env.HPI_REQUIRE_SAMPLES && !hasSamples) {
  throw new Error(`The real samples are required here, and ${SAMPLES} does not hold them.`);
}

export function sha256(bytes: Uint8Array) {
  return createHash("sha256").update(bytes).digest("hex");
}

/** The rows of a table of right results: archive, path, size and SHA-256. */
export function readEntryTable(file: string) {
  const [, ...rows] = readFileSync(file, "utf8").trimEnd().split("\n");
  return rows.map((row) => {
    const [archive, path, size, hash] = row.split("\t");
    return { archive, path, size: Number(size), hash };
  });
}
