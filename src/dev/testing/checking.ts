import { expect } from "vitest";
import { checkGame } from "../../check/check-game.ts";
import type { CheckOptions } from "../../check/finding.ts";
import { recordOf } from "../../check/report.ts";
import type { Choices } from "../../engine/workspace.ts";
import { INLINE_WORK } from "../../formats/hapi/runner.ts";
import { DEFAULT_SETTINGS } from "../../layering/settings.ts";
import { profileNamed } from "../../layering/profiles.ts";
import { workspaceOf, type FolderSpec } from "./game-folders.ts";
import { withBase } from "./made-games.ts";

export interface Setup extends CheckOptions, Partial<Choices> {
  profile?: string;
}

export async function checkFolder(spec: FolderSpec | string, { profile, verify, ...choices }: Setup = {}) {
  const workspace = await workspaceOf(spec);
  workspace.choose({
    settings: { ...DEFAULT_SETTINGS, profile: profile ? profileNamed(profile) : undefined },
    ...choices,
  });
  return checkGame(workspace.game, INLINE_WORK, { verify });
}

/** The findings of these files beside the base game, each as "severity code: message". */
export async function findingsOf(spec: FolderSpec, setup?: Setup) {
  const { findings } = await checkFolder(withBase(spec), setup);
  return findings.map(recordOf).map(({ severity, code, message }) => `${severity} ${code}: ${message}`);
}

export const like = (pattern: RegExp) => expect.stringMatching(pattern) as string;
