// The JSON that the commands and the MCP tools share. Each field is a promise to scripts.
import { sumOf } from "../collections/collections.ts";
import { layeringSummary, type SkippedRow } from "../export/layering-report.ts";
import type { Game } from "../layering/mount-game.ts";
import { verdictOn, type SkipReason } from "../layering/skip-reasons.ts";
import type { ArchiveSource, Copy } from "../layering/source.ts";

export interface VerdictReport {
  wouldMount: boolean;
  reason: SkipReason | null;
  verdict: string;
  remark: string | null;
}

/** What cannot be learned of a broken archive is null. */
export interface ArchiveReport extends VerdictReport {
  version: 1 | 2 | null;
  key: number | null;
  trailer: boolean;
  files: number | null;
  bytes: number | null;
}

export interface FileReport {
  path: string;
  size: number;
  source: string;
  /** Only where the source is on the disc. */
  disc?: true;
}

export interface MountReport {
  profile: string;
  mounted: { name: string; late: boolean; disc: boolean; files: number }[];
  skipped: SkippedRow[];
}

export function verdictReport({ name, inspection }: ArchiveSource): VerdictReport {
  const { wouldMount, reason, sentence, remark = null } = verdictOn(name, inspection);
  return { wouldMount, reason, verdict: sentence, remark };
}

export function archiveReport(source: ArchiveSource): ArchiveReport {
  const { version = null, hasTrailer, archive } = source.inspection;
  return {
    version,
    key: archive?.version === 1 ? archive.key : null,
    trailer: hasTrailer,
    files: archive?.entries.length ?? null,
    bytes: archive ? sumOf(archive.entries, (entry) => entry.size) : null,
    ...verdictReport(source),
  };
}

export function fileReport({ source, file }: Copy): FileReport {
  return { path: file.path, size: file.size, source: source.name, disc: source.onDisc || undefined };
}

export function mountReport(game: Game): MountReport {
  const { mounted, skipped } = layeringSummary(game);
  return {
    profile: game.profile.id,
    mounted: mounted
      .filter(({ group }) => group !== "loose")
      .map(({ name, late, disc, files }) => ({ name, late, disc, files })),
    skipped,
  };
}
