import type { KingdomsRule } from "./kingdoms-rules.ts";
import type { Profile } from "./profiles.ts";

export interface Settings {
  /** Detected from the archives where it is absent. */
  profile?: Profile;
  /** In place of the profile's own folder names. */
  folders?: Partial<Profile["folders"]>;
  /** Archives that are mods, whatever their names. */
  mods?: string[];
  discScan: boolean;
  rule: KingdomsRule;
}

export const DEFAULT_SETTINGS: Settings = { discScan: true, rule: "date" };
