import { extensionOf } from "../bytes/paths.ts";
import type { Inspection } from "../hapi/open-archive.ts";
import { isRevisionOf, STOCK, type Profile } from "./profiles.ts";
import { hasArchiveExtension } from "./source.ts";

/** For each reason: a few words for a list, and what the user can do. */
export const SKIP_REASONS = {
  subdirectory: { label: "in a subfolder", advice: "Move it up to the top of the game folder." },
  extension: { label: "not named as an archive", advice: "Give it the extension .ufo." },
  revision: { label: "another revision's .gp3", advice: "Choose its mod's profile, or rename it to .ufo." },
  unreadable: { label: "unreadable", advice: "Drop or open it again." },
  "saved-game": { label: "a saved game", advice: "Nothing needs doing: it is no archive." },
  "not-an-archive": { label: "not an archive", advice: "Download it again. If it is a zip, unzip it." },
  version: { label: "not this game's version", advice: "Repack it, or move it to the other game." },
  "no-trailer": { label: "no Cavedog trailer", advice: "Repair it, and put the repaired file in its place." },
  "bad-directory": {
    label: "damaged directory",
    advice: "Remove it: published analyses say that the game may crash on it.",
  },
  "mount-limit": { label: "past the ten .hpi slots", advice: "Rename it to .ufo." },
} as const;

export type SkipReason = keyof typeof SKIP_REASONS;

export interface Refusal {
  reason: SkipReason;
  /** The cause in this case, to follow a colon. */
  detail: string;
}

const VERSIONS = { ta: 1, kingdoms: 2 };
const GAME_OF_VERSION = { 1: "Total Annihilation", 2: "TA: Kingdoms" };

export function versionFor(profile: Profile): 1 | 2 {
  return VERSIONS[profile.game] as 1 | 2;
}

/** Why the game never opens a file of this name. */
export function refusalOfName(name: string, profile: Profile): Refusal | undefined {
  if (name.includes("/")) {
    return { reason: "subdirectory", detail: "the game looks for archives only at the top of its folder" };
  }
  if (!hasArchiveExtension(name)) {
    return { reason: "extension", detail: "the game looks only for .hpi, .ufo, .ccx and .gp3 files" };
  }
  if (profile.game === "ta" && extensionOf(name) === "gp3" && !isRevisionOf(profile, name)) {
    return { reason: "revision", detail: `${profile.name} mounts no .gp3 but ${profile.revision}.gp3` };
  }
  return undefined;
}

/** Why the game turns a file down once it has opened it. */
export function refusalOfContents(
  { error, version, hasTrailer }: Inspection,
  profile: Profile,
): Refusal | undefined {
  const detail = error?.reason ?? "";
  switch (error?.code) {
    case "unreadable":
    case "source-changed":
      return { reason: "unreadable", detail };
    case "saved-game":
    case "not-an-archive":
    case "version":
      return { reason: error.code, detail };
  }
  if (version && version !== versionFor(profile)) {
    return {
      reason: "version",
      detail: `it is a version ${version} archive, for ${GAME_OF_VERSION[version]}`,
    };
  }
  if (!hasTrailer) {
    return { reason: "no-trailer", detail: "its last 36 bytes are not Cavedog's copyright line" };
  }
  return error && { reason: "bad-directory", detail };
}

export interface Verdict {
  wouldMount: boolean;
  reason: SkipReason | null;
  /** "TA 3.1c would mount: no, …" */
  sentence: string;
  /** Where the name alone would keep it out. */
  remark?: string;
}

/** What the stock game makes of an archive by itself. */
export function verdictOn(name: string, inspection: Inspection): Verdict {
  const refusal = refusalOfContents(inspection, STOCK);
  const byName = refusalOfName(name, STOCK);
  return {
    wouldMount: !refusal,
    reason: refusal?.reason ?? null,
    sentence: `${STOCK.name} would mount: ${refusal ? `no, ${refusal.reason} (${refusal.detail})` : "yes"}`,
    remark: byName && `Its name or place would keep it out: ${byName.detail}.`,
  };
}
