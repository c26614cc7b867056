// The open folder's profile, rules and what-ifs.
import type { Overview, SourceView } from "../../engine/files/overview.ts";
import { DEFAULT_SETTINGS, type Settings } from "../../layering/settings.ts";
import { withSwitch, type Switchable, type WhatIfs } from "../../layering/what-ifs.ts";
import { knownFolder, rememberFolder, reportStoring } from "./known-folders.ts";
import { notify } from "./messages.ts";
import { namesakesOf } from "./overview.ts";
import type { PageModel } from "./page-model.ts";
import { toggled } from "./toggled.ts";

/** Those of format 1, or chosen with no folder open. They hold anywhere, until a folder makes them its own. */
export async function settingsOfNoFolder({ platform }: PageModel): Promise<Settings> {
  return { ...DEFAULT_SETTINGS, ...(await platform.storage.load("settings").catch(() => undefined)) };
}

export function changeSettings(model: PageModel, changes: Partial<Settings>): void {
  const { identity } = model.folder;
  const settings = { ...model.folder.settings, ...changes };
  model.setFolder({ settings });
  if (!knownFolder(model.state, identity?.id)?.settings)
    reportStoring(model, model.platform.storage.save("settings", identity ? undefined : settings));
  rememberFolder(model, { settings });
}

export function markAsMod(model: PageModel, name: string, isMod: boolean): void {
  changeSettings(model, { mods: toggled(model.folder.settings.mods ?? [], name, isMod) });
}

export function changeWhatIfs(model: PageModel, whatIfs: WhatIfs): void {
  model.setFolder({ whatIfs });
  rememberFolder(model, { whatIfs });
}

/** Only one of two archives of a name can be on, so `namesakes` go off as it comes on. */
export function switchSource(
  model: PageModel,
  source: Switchable,
  isOn: boolean,
  namesakes: Switchable[] = [],
): void {
  const others = (isOn ? namesakes : []).reduce(
    (all, each) => withSwitch(all, each, false),
    model.folder.whatIfs,
  );
  changeWhatIfs(model, withSwitch(others, source, isOn));
}

/** No name gives it back its own. */
export function tryName(model: PageModel, overview: Overview, source: SourceView, name: string): void {
  const holder = namesakesOf(source, overview, name).find(({ isStoredOff }) => !isStoredOff);
  if (holder) {
    const { revision } = model.state;
    const text = `The folder already has an archive named ${holder.name}.`;
    return notify(model, { tone: "error", text, holds: (state) => state.revision === revision });
  }
  const { whatIfs } = model.folder;
  const others = Object.entries(whatIfs.names).filter(([id]) => id !== source.id);
  changeWhatIfs(model, {
    ...whatIfs,
    names: Object.fromEntries(name ? [...others, [source.id, name]] : others),
  });
}
