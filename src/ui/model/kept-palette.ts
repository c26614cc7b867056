// The palette for folders that have none: one that the user chose, or else that of an earlier game folder.
import { create } from "zustand";
import type { PaintRequest } from "../../engine/previews/palettes.ts";
import type { CopyView } from "../../engine/views.ts";
import { PALETTE_SIZE } from "../../formats/pal/palette.ts";
import { call } from "../bridge/client.ts";
import { notify } from "./notices.ts";
import { getState } from "./store.ts";
import { loadRecord, saveRecord } from "../bridge/database.ts";

export interface KeptPalette {
  /** Where it came from. */
  name: string;
  colours: number[];
  isChosen: boolean;
}

export const useKeptPalette = create<{ kept?: KeptPalette }>(() => ({}));

const loading = loadRecord<Partial<KeptPalette>>("palette").then(
  (kept) => kept?.colours?.length === PALETTE_SIZE && useKeptPalette.setState({ kept: kept as KeptPalette }),
  () => undefined,
);

/** The parameters for an operation that paints this copy. */
export function usePaintRequest({ ref }: CopyView): PaintRequest {
  return { ref, kept: useKeptPalette(({ kept }) => kept?.colours) };
}

export function keptColours(): PaintRequest["kept"] {
  return useKeptPalette.getState().kept?.colours;
}

/** No palette forgets the one that is kept. */
export function keepPalette(kept?: KeptPalette): void {
  useKeptPalette.setState({ kept });
  saveRecord("palette", kept).catch(() => {
    const text = "The browser would not store the palette, so it lasts only until this page closes.";
    if (kept?.isChosen) notify({ tone: "warning", text });
  });
}

/** Keeps the open folder's palette, unless the user chose one. The example's would make real art look wrong. */
export async function rememberPalette(): Promise<void> {
  await loading;
  const { drops } = getState();
  if (drops.some(({ isExample }) => isExample)) return;
  const { origin, colours, copy } = await call("paletteInUse", {});
  if (origin !== "files" || !copy || getState().drops !== drops || useKeptPalette.getState().kept?.isChosen)
    return;
  keepPalette({ name: copy.sourceName, colours: [...colours], isChosen: false });
}
