import type { Bytes } from "../../bytes/source.ts";
import { UNREADABLE } from "../../compare/file-hashes.ts";
import { takeFingerprint, writeFingerprint } from "../../compare/fingerprint.ts";
import { loadGame } from "../../game/loaded-game.ts";
import type { Work } from "../../jobs/work.ts";
import { Workspace } from "../workspace.ts";

export interface FingerprintFile {
  bytes: Bytes;
  /** What `fingerprint --json` prints. */
  report: { files: number; units: number; maps: number; unreadable: string[] };
  warnings: string[];
}

/** Of the folder as it is on disk, since that is what the game will load. */
export async function fingerprintFile({ gameOnDisk }: Workspace, work: Work): Promise<FingerprintFile> {
  const fingerprint = await takeFingerprint(await loadGame(gameOnDisk, work), work);
  const { files, units, maps } = fingerprint;
  const damaged = files.filter(({ hash }) => hash === UNREADABLE);
  return {
    bytes: writeFingerprint(fingerprint),
    report: {
      files: files.length,
      units: units.length,
      maps: maps.length,
      unreadable: damaged.map(({ path }) => path),
    },
    warnings: damaged.map(({ path, source }) => `${path} of ${source} cannot be read, so it has no hash.`),
  };
}
