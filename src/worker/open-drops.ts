// The page names all the drops that are to be open, and they are opened together or not at all.
import {
  discard,
  readDrop,
  type DropMessage,
  type DropOptions,
  type ReadDrop,
} from "../engine/unpack-inputs.ts";
import type { Replacement, Workspace } from "../engine/workspace.ts";
import { LIMITS, requireCount } from "../formats/hapi/limits.ts";
import type { Work } from "../formats/hapi/runner.ts";
import { inputId } from "../layering/open-sources.ts";
import { countOf, listOf } from "../wording/format.ts";
import { inputOf, type DroppedFile } from "./dropped-file.ts";

export interface DropRequest extends DropOptions {
  id: number;
}

export interface DropReport extends Pick<ReadDrop, "title" | "alternatives" | "messages"> {
  id: number;
  /** Not where none of its files could be opened, or where later drops have replaced them all. */
  isOpen: boolean;
}

export interface Opened {
  /** False where nothing new could be opened. What was open then stays. */
  hasChanged: boolean;
  /** One that was open already has no messages. */
  drops: DropReport[];
}

const staged = new Map<number, DroppedFile[]>();
let open = new Map<number, ReadDrop>();

/** A drop comes in parts, because posting thousands of files at once would stall the page. */
export function stage(
  _: Workspace,
  { id, files, isFirst }: { id: number; files: DroppedFile[]; isFirst: boolean },
): void {
  const all = isFirst ? files : (staged.get(id) ?? []).concat(files);
  requireCount(all.length, LIMITS.entries, "the number of dropped files");
  staged.set(id, all);
}

export function takeStaged(id: number): DroppedFile[] {
  const files = staged.get(id) ?? [];
  staged.delete(id);
  return files;
}

/** Each drop is either open already, or staged. */
export async function openDrops(
  workspace: Workspace,
  { drops }: { drops: DropRequest[] },
  { job }: Work,
): Promise<Opened> {
  const [before, wanted] = [open, new Map<number, ReadDrop>()];
  try {
    for (const { id, ...options } of drops)
      wanted.set(
        id,
        before.get(id) ?? (await readDrop(takeStaged(id).map(inputOf), options, workspace.createOutput, job)),
      );
    const fresh = [...wanted].filter(([id]) => !before.has(id)).map(([, drop]) => drop);
    const hasChanged = fresh.length === 0 || fresh.some(({ inputs }) => inputs.length > 0);
    if (hasChanged) {
      const replaced = await workspace.open(
        [...wanted.values()].map(({ inputs }) => inputs),
        job,
      );
      const gone = new Set(replaced.map(({ old }) => old));
      open = new Map([...wanted].filter(([, { inputs }]) => inputs.some((input) => !gone.has(input))));
      const first = wanted.get(drops.find(({ isDisc }) => !isDisc)?.id ?? -1);
      for (const drop of fresh) {
        drop.messages.push(...replacementsBy(drop, replaced));
        // The first drop's are the main thing on screen.
        if (drop !== first) drop.messages.push(...skippedOf(drop, workspace));
      }
    }
    return {
      hasChanged,
      drops: [...wanted].map(([id, { title, alternatives, messages }]) => {
        return { id, title, alternatives, messages: messages.splice(0), isOpen: open.has(id) };
      }),
    };
  } finally {
    staged.clear();
    await Promise.all(
      [...before, ...wanted].filter(([id]) => !open.has(id)).map(([, drop]) => discard(drop)),
    );
  }
}

function replacementsBy({ inputs }: ReadDrop, replaced: Replacement[]): DropMessage[] {
  const own = new Set(replaced.length > 0 ? inputs : []);
  const paths = replaced.filter(({ by }) => own.has(by)).map(({ by }) => by.path);
  const text = `The new ${listOf(paths)} took the place of what was open under that name.`;
  return paths.length > 0 ? [{ tone: "warning", text }] : [];
}

function skippedOf({ inputs, title }: ReadDrop, { gameOnDisk }: Workspace): DropMessage[] {
  const own = new Set(inputs.map(inputId));
  const details = gameOnDisk.skipped
    .filter(({ source, reason }) => own.has(source.id) && reason !== "subdirectory")
    .map(({ source, detail, advice }) => `${source.name} is not mounted: ${detail}. ${advice}`);
  if (details.length < 2) return details.map((text) => ({ tone: "warning", text }));
  return [
    { tone: "warning", text: `${countOf(details.length, "archive")} of ${title} are not mounted.`, details },
  ];
}
