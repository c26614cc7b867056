// What is opened only to be compared.
import { HpiError } from "../bytes/error.ts";
import { isFingerprint, readFingerprint } from "../compare/fingerprint.ts";
import { discard, readDrop, type DropMessage, type ReadDrop } from "../engine/open/unpack-inputs.ts";
import { sideSourceId, Workspace } from "../engine/workspace.ts";
import type { Work } from "../jobs/work.ts";
import { mountGame } from "../layering/mount-game.ts";
import { openSources } from "../layering/open-sources.ts";
import { inputOf } from "./dropped-file.ts";
import { takeStaged } from "./open-drops.ts";

export interface OpenedSide {
  label: string;
  form: "fingerprint" | "archive" | "folder";
  messages: DropMessage[];
}

const unpacked = new Map<number, ReadDrop>();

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
    let opened: OpenedSide;
    if (inputs.length === 1 && (await isFingerprint(inputs[0]))) {
      const [{ path, source }] = inputs;
      sides.set(id, { label: path, fingerprint: await readFingerprint(path, source) });
      opened = { label: path, form: "fingerprint", messages: [] };
    } else {
      const drop = await readDrop(inputs, {}, workspace.createOutput, job);
      unpacked.set(id, drop);
      const { title: label, messages } = drop;
      const sources = (await openSources(drop.inputs, job)).map((source) => ({
        ...source,
        id: sideSourceId(id, source),
      }));
      const error = sources.length === 1 && sources[0].inspection?.error;
      if (error) throw error;
      if (drop.inputs.length === 0)
        throw new HpiError("not-found", messages.at(0)?.text ?? "There are no files in what you chose.");
      sides.set(id, { label, game: mountGame(sources, workspace.game.settings) });
      opened = {
        label,
        form: sources.length === 1 && sources[0].inspection ? "archive" : "folder",
        messages,
      };
    }
    for (const other of sides.keys()) if (!isKept(other)) sides.delete(other);
    return opened;
  } finally {
    for (const [other, drop] of unpacked)
      if (!sides.has(other) && unpacked.delete(other)) await discard(drop);
  }
}
