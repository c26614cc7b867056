import { create } from "zustand";
import { HpiError } from "../../bytes/error.ts";
import type { EditRequest } from "../../engine/table/table-edits.ts";
import { requireSize } from "../../formats/hapi/limits.ts";
import { MAX_CSV_BYTES } from "../../formats/text-files.ts";
import type { DefinitionKind } from "../../game/definition-files.ts";
import type { Sort } from "../../table/table.ts";
import type { DroppedFile } from "../../worker/dropped-file.ts";
import type { CallOptions } from "../bridge/client.ts";
import { useOverview } from "./overview.ts";
import { runJob } from "./jobs.ts";
import { getState, hasOtherDrops, setState, useStore } from "./store.ts";
import { loadRecord, saveRecord } from "../bridge/database.ts";

/** What the user has chosen for one game's units, weapons or features. It is stored. */
export interface TableChoice {
  filter: string;
  /** Absent for the default ones. */
  columns?: string[];
  sort?: Sort;
  chart?: { x?: string; y?: string; isLog?: boolean };
}

/** What is beside the table, in place of the chosen definition. */
export type Panel =
  | { kind: "change" }
  | { kind: "import"; request: Extract<EditRequest, { by: "csv" }> }
  | { kind: "waiting"; id: string }
  | { kind: "sideBySide" };

interface TableState {
  /** By game and kind, as in "ta:unit". */
  choices: Record<string, TableChoice | undefined>;
  mode: "table" | "chart" | "tree";
  duplicatesOnly: boolean;
  /** The names of the ticked rows. No filter changes them. */
  ticked: Partial<Record<DefinitionKind, string[]>>;
  panel?: Panel;
}

export const useTableState = create<TableState>(() => ({
  choices: {},
  mode: "table",
  duplicatesOnly: false,
  ticked: {},
}));

const NO_CHOICE: TableChoice = { filter: "" };

// A choice that is not kept costs the user little, so a store that is denied needs no notice.
loadRecord<TableState["choices"]>("table").then(
  (stored) => useTableState.setState(({ choices }) => ({ choices: { ...stored, ...choices } })),
  () => undefined,
);

useStore.subscribe((state, old) => {
  // A panel belongs to its table, and ticks to their folder.
  if (hasOtherDrops(state, old)) useTableState.setState({ panel: undefined, ticked: {} });
  else if (
    state.definitionKind !== old.definitionKind ||
    (state.chosenDefinition && state.chosenDefinition !== old.chosenDefinition)
  )
    showPanel(undefined);
});

export function useTableChoice(kind: DefinitionKind): [TableChoice, (changes: Partial<TableChoice>) => void] {
  const key = `${useOverview().profile.game}:${kind}`;
  const choice = useTableState(({ choices }) => choices[key]) ?? NO_CHOICE;
  function change(changes: Partial<TableChoice>): void {
    const choices = { ...useTableState.getState().choices, [key]: { ...choice, ...changes } };
    useTableState.setState({ choices });
    saveRecord("table", choices).catch(() => undefined);
  }
  return [choice, change];
}

export function showPanel(panel: Panel | undefined): void {
  useTableState.setState({ panel });
}

export function closeSidePane(): void {
  if (useTableState.getState().panel) showPanel(undefined);
  else setState({ chosenDefinition: undefined });
}

export function importCsv(list: (options: CallOptions) => Promise<DroppedFile[]>): void {
  void runJob("Reading the CSV file", async (options) => {
    const { path, file } = (await list(options)).at(0) ?? {};
    if (path === undefined) return;
    if (!file) throw new HpiError("unreadable", "the browser could not open it", { path });
    requireSize(file.size, MAX_CSV_BYTES, path);
    const text = new TextDecoder().decode(await file.arrayBuffer());
    setState({ view: "definitions" });
    showPanel({ kind: "import", request: { by: "csv", kind: getState().definitionKind, name: path, text } });
  });
}
