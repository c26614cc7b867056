// Settings as a command line or a program gives them.
import { HpiError } from "../../bytes/error.ts";
import { KINGDOMS_RULES } from "../../layering/kingdoms-rules.ts";
import { FOLDER_ROLES, folderNames, profileNamed, PROFILES } from "../../layering/profiles.ts";
import { DEFAULT_SETTINGS, type Settings } from "../../layering/settings.ts";

export interface TypedSettings {
  profile?: string;
  folders?: [role: string, name?: string][];
  mods?: string[];
  discScan?: boolean;
  rule?: string;
}

export const SETTING_CHOICES = {
  profiles: PROFILES.map(({ id }) => id),
  roles: FOLDER_ROLES,
  rules: KINGDOMS_RULES,
};

/** With the defaults, or an error that says which is wrong. */
export function parseSettings({
  profile,
  folders,
  mods,
  discScan,
  rule: typed = DEFAULT_SETTINGS.rule,
}: TypedSettings): Settings {
  const rule = KINGDOMS_RULES.find((each) => each === typed);
  if (!rule) throw new HpiError("bad-option", `the rule must be date or name, not ${typed}`);
  return {
    profile: profile === undefined ? undefined : profileNamed(profile),
    folders: folders && folderNames(folders),
    mods,
    discScan: discScan ?? DEFAULT_SETTINGS.discScan,
    rule,
  };
}
