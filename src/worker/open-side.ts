// What is opened only to be compared.
import { HpiError } from "../bytes/error.ts";
import { openSideOf } from "../engine/compare/open-side.ts";
import { discard, openMod, type DropMessage, type Mod } from "../engine/open/open-mod.ts";
import { sideSourceId, Workspace } from "../engine/workspace.ts";
import type { Work } from "../jobs/work.ts";
import { mountGame } from "../layering/mount-game.ts";
import { inputOf } from "./dropped-file.ts";
import { takeStaged } from "./open-drops.ts";

export interface OpenedSide {
  label: string;
  form: "fingerprint" | "archive" | "folder";
  messages: DropMessage[];
}

const unpacked = new Map<number, Mod>();

/** Opens the staged files of this id, and closes every other side but those to `keep`. */
export async function openSide(
  workspace: Workspace,
  { id, keep }: { id: number; keep: number[] },
  { job }: Work,
): Promise<OpenedSide> {
  const inputs = takeStaged(id).map(inputOf);
  const { sides } = workspace;
  const isKept = (other: number): boolean => other === id || keep.includes(other);
  try {
    const mod = await openMod(inputs, {}, workspace.createOutput, job);
    unpacked.set(id, mod);
    const { title: label, messages } = mod;
    if (mod.inputs.length === 0)
      throw new HpiError("not-found", messages.at(0)?.text ?? "There are no files in what you chose.");
    const side = await openSideOf(mod, workspace.game.settings, job);
    const sources =
      "game" in side && side.game.sources.map((source) => ({ ...source, id: sideSourceId(id, source) }));
    sides.set(id, sources ? { label, game: mountGame(sources, workspace.game.settings) } : side);
    const isArchive = sources && sources.length === 1 && sources[0].inspection;
    const form = !sources ? "fingerprint" : isArchive ? "archive" : "folder";
    for (const other of sides.keys()) if (!isKept(other)) sides.delete(other);
    return { label, form, messages };
  } finally {
    for (const [other, drop] of unpacked)
      if (!sides.has(other) && unpacked.delete(other)) await discard(drop);
  }
}
