import type { Choices } from "../../engine/workspace.ts";
import { DEFAULT_SETTINGS, type Settings } from "../../layering/settings.ts";
import { type WhatIfs, type Switchable, withSwitch, NO_WHAT_IFS } from "../../layering/what-ifs.ts";
import { call } from "../bridge/client.ts";
import { loadRecord, saveRecord } from "../bridge/database.ts";
import { knownFolder, reportStoring, rememberFolder } from "./known-folders.ts";
import { notifyOfError } from "./notices.ts";
import { getState, workspaceChanged } from "./store.ts";

/** The worker takes calls in order, so every later question sees the change. */
export function choose(choices: Partial<Choices>): void {
  call("choose", choices).catch(notifyOfError);
  workspaceChanged(choices);
}

/** Those of format 1, or chosen with no folder open. They hold anywhere, until a folder makes them its own. */
export async function settingsOfNoFolder(): Promise<Settings> {
  return { ...DEFAULT_SETTINGS, ...(await loadRecord<Settings>("settings").catch(() => undefined)) };
}

export function changeSettings(changes: Partial<Settings>): void {
  const { folder, settings: before } = getState();
  const settings = { ...before, ...changes };
  choose({ settings });
  if (!knownFolder(folder?.id)?.settings)
    reportStoring(saveRecord("settings", folder ? undefined : settings));
  if (folder) rememberFolder(folder.id, { settings });
}

export function changeWhatIfs(whatIfs: WhatIfs): void {
  const { folder } = getState();
  choose({ whatIfs });
  if (folder) rememberFolder(folder.id, { whatIfs });
}

/** Only one of two archives of a name can be on, so `namesakes` go off as it comes on. */
export function switchSource(source: Switchable, isOn: boolean, namesakes: Switchable[] = []): void {
  const others = (isOn ? namesakes : []).reduce(
    (all, each) => withSwitch(all, each, false),
    getState().whatIfs,
  );
  changeWhatIfs(withSwitch(others, source, isOn));
}

/** No name gives it back its own. */
export function tryName(id: string, name?: string): void {
  const { whatIfs } = getState();
  const others = Object.entries(whatIfs.names).filter(([each]) => each !== id);
  changeWhatIfs({ ...whatIfs, names: Object.fromEntries(name ? [...others, [id, name]] : others) });
}

export function resetWhatIfs(): void {
  changeWhatIfs(NO_WHAT_IFS);
}

export function markAsMod(name: string, isMod: boolean): void {
  const { settings } = getState();
  const others = (settings.mods ?? []).filter((each) => each !== name);
  changeSettings({ mods: isMod ? [...others, name] : others });
}
