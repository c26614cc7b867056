// Changes to a GAF or a model that leave the rest of it as it is.
import { HpiError } from "../../bytes/error.ts";
import { foldCase } from "../../bytes/letter-case.ts";
import { swapTexture } from "../../formats/3do/swap-texture.ts";
import { withAnchor } from "../../formats/gaf/gaf-drafts.ts";
import { requireEntryName, writeGaf, type EntryDraft } from "../../formats/gaf/write-gaf.ts";
import { entryDraftsOf } from "../../game/gaf-files.ts";
import { textureIndex } from "../../game/texture-index.ts";
import type { Work } from "../../jobs/work.ts";
import { putInDraft, requireCopyToEdit, type EditedFile } from "../draft/edited-file.ts";
import { replacePart } from "../packs/unit-parts.ts";
import { fileParser } from "../previews/preview-files.ts";
import type { Workspace } from "../workspace.ts";

export type GafEdit = { entry: number } & (
  | { kind: "rename"; name: string }
  | { kind: "removeEntry" }
  | { kind: "removeFrame"; frame: number }
  | { kind: "setFrame"; frame: number; key: "anchorX" | "anchorY" | "ticks"; value: number }
);

/** With a number, where the name is taken. */
export function freeEntryName(entries: EntryDraft[], wanted: string): string {
  const taken = new Set(entries.map(({ name }) => foldCase(name)));
  let name = wanted;
  for (let count = 2; taken.has(foldCase(name)); count++) name = `${wanted.slice(0, 25)}_${count}`;
  return requireEntryName(name);
}

function requireFreeName(entries: EntryDraft[], name: string, own: EntryDraft): string {
  if (entries.some((each) => each !== own && foldCase(each.name) === foldCase(name)))
    throw new HpiError("bad-name", `there is an entry ${name} already`);
  return requireEntryName(name);
}

export function editGaf(
  workspace: Workspace,
  { edit, ...edited }: EditedFile & { edit: GafEdit },
  work: Work,
): Promise<void> {
  return putInDraft(workspace, async () => {
    const { file } = requireCopyToEdit(workspace, edited);
    const entries = await entryDraftsOf(file, work);
    const entry = entries.at(edit.entry);
    if (!entry || ("frame" in edit && !(edit.frame in entry.frames)))
      throw new HpiError("not-found", "it no longer has that entry or frame", { path: file.path });
    if (edit.kind === "rename") entry.name = requireFreeName(entries, edit.name, entry);
    else if (edit.kind === "removeEntry") entries.splice(edit.entry, 1);
    else if (edit.kind === "removeFrame") entry.frames.splice(edit.frame, 1);
    else {
      const { frame, key, value } = edit;
      const [min, max] = key === "ticks" ? [1, 65_535] : [-32_768, 32_767];
      if (!Number.isInteger(value) || value < min || value > max)
        throw new HpiError(
          "bad-option",
          `${key === "ticks" ? "A duration" : "An anchor"} is a whole number from ${min} to ${max}.`,
        );
      const old = entry.frames[frame];
      const [anchorX = 0, anchorY = 0] = key === "anchorX" ? [value, old.anchorY] : [old.anchorX, value];
      entry.frames[frame] = key === "ticks" ? { ...old, ticks: value } : withAnchor(old, anchorX, anchorY);
    }
    return [{ path: file.path, bytes: writeGaf(entries) }];
  });
}

export async function textureNames({ game }: Workspace, _: object, work: Work): Promise<string[]> {
  return [...(await textureIndex(game.files, work)).values()].map(({ entry }) => entry.name);
}

/** With `unit`, no other unit changes. Gives the path of the model that has the new texture. */
export async function swapModelTexture(
  workspace: Workspace,
  { from, to, unit, ...edited }: EditedFile & { from: string; to: string; unit?: string },
  work: Work,
): Promise<string> {
  const { file } = requireCopyToEdit(workspace, edited);
  const swap = fileParser((bytes) => swapTexture(bytes, from, requireEntryName(to)));
  return replacePart(workspace, { unit, path: file.path, bytes: await swap(file, work) }, work);
}
