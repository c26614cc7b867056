import type { Choices } from "../../engine/workspace.ts";
import type { Settings } from "../../layering/mount-game.ts";
import { call } from "../bridge/client.ts";
import { loadRecord, saveRecord } from "../storage/database.ts";
import { dismissTopic, notify, notifyOfError } from "./notices.ts";
import { getState, workspaceChanged } from "./store.ts";

/** The worker takes calls in order, so every later question sees the change. */
export function choose(choices: Partial<Choices>): void {
  call("choose", choices).catch(notifyOfError);
  workspaceChanged(choices);
}

export function changeSettings(changes: Partial<Settings>): void {
  const settings = { ...getState().settings, ...changes };
  choose({ settings });
  saveRecord("settings", { ...settings, mods: undefined }).then(
    () => dismissTopic("settings"),
    () =>
      notify({
        tone: "warning",
        topic: "settings",
        text: "The browser would not store your settings, so they last only until this page closes.",
      }),
  );
}

export async function loadSettings(): Promise<void> {
  const stored = await loadRecord<Settings>("settings").catch(() => undefined);
  if (stored) choose({ settings: { ...getState().settings, ...stored } });
}

export function switchSource(id: string, isOn: boolean): void {
  const { whatIfs } = getState();
  const others = whatIfs.off.filter((each) => each !== id);
  choose({ whatIfs: { ...whatIfs, off: isOn ? others : [...others, id] } });
}

/** No name gives it back its own. */
export function tryName(id: string, name?: string): void {
  const { whatIfs } = getState();
  const others = Object.entries(whatIfs.names).filter(([each]) => each !== id);
  choose({ whatIfs: { ...whatIfs, names: Object.fromEntries(name ? [...others, [id, name]] : others) } });
}

export function resetWhatIfs(): void {
  choose({ whatIfs: { off: [], names: {} } });
}

/** A mark belongs to the open folder, so it is not stored. */
export function markAsMod(name: string, isMod: boolean): void {
  const { settings } = getState();
  const others = (settings.mods ?? []).filter((each) => each !== name);
  choose({ settings: { ...settings, mods: isMod ? [...others, name] : others } });
}
