import { create } from "zustand";
import type { SideRef } from "../../engine/compare/compare.ts";
import { labelOfSource } from "../../layering/source.ts";
import type { DroppedFile } from "../../worker/dropped-file.ts";
import type { OpenedSide } from "../../worker/open-side.ts";
import type { CallOptions } from "../bridge/client.ts";
import { allSources, useOverview } from "./overview.ts";
import { openSide } from "./opening.ts";
import { gameDrops, titleOf } from "./drops.ts";
import { getState, setState, useStore } from "./store.ts";
import { hasWhatIfs } from "../../layering/what-ifs.ts";
import { useQuery } from "../controls/use-query.ts";

export type Half = "before" | "after";

interface CompareState {
  /** The keys of the chosen sides: "folder", "withDraft", "set:NAME", "source:ID" or "opened:ID". */
  before?: string;
  after?: string;
  /** Absent until the user says. */
  isPatch?: boolean;
}

export const useCompareState = create<CompareState>(() => ({}));

export function chooseSide(half: Half, key: string): void {
  useCompareState.setState({ [half]: key, isPatch: undefined });
}

export function compareSets(before: string, after: string): void {
  useCompareState.setState({ before: `set:${before}`, after: `set:${after}`, isPatch: undefined });
  setState({ view: "compare" });
}

/** Opens files from the disk as one side. */
export function chooseFiles(half: Half, list: (options: CallOptions) => Promise<DroppedFile[]>): void {
  const other = (): string | undefined => useCompareState.getState()[half === "before" ? "after" : "before"];
  const keep = (): number[] =>
    getState()
      .sides.map(({ id }) => id)
      .filter((id) => other() === `opened:${id}`);
  openSide(list, keep, ({ id }) => {
    chooseSide(half, `opened:${id}`);
    setState({ view: "compare" });
  });
}

export interface SideOption extends Omit<OpenedSide, "messages"> {
  key: string;
  ref: SideRef;
}

/** All that can be a side without opening more. */
export function useSideOptions(): SideOption[] {
  const overview = useOverview();
  const drops = useStore((state) => state.drops);
  const sides = useStore((state) => state.sides);
  const hasDraft = useStore((state) => state.draft !== undefined);
  const isWhatIf = useStore(({ whatIfs }) => hasWhatIfs(whatIfs));
  const { data: folder } = useQuery("folderView", gameDrops(drops).length > 0 ? {} : undefined);
  const title = titleOf(drops) + (isWhatIf ? " (what-if)" : "");
  const sources = allSources(overview).filter(({ kind }) => kind !== "loose");
  const form =
    allSources(overview).filter(({ kind }) => kind !== "draft").length === 1 &&
    sources.some(({ kind }) => kind === "archive")
      ? "archive"
      : "folder";
  const whole = (kind: "folder" | "withDraft", label: string): SideOption => ({
    key: kind,
    label,
    form,
    ref: { kind, label },
  });
  return [
    ...(drops.length > 0 ? [whole("folder", title)] : []),
    ...(drops.length > 0 && hasDraft ? [whole("withDraft", `${title} with the draft`)] : []),
    ...(folder?.sets ?? []).map(({ name, whatIfs }): SideOption => {
      const label = `The mod set ${name}`;
      return { key: `set:${name}`, label, form: "folder", ref: { kind: "switched", label, whatIfs } };
    }),
    ...sides.map(({ id, label, form }): SideOption => ({
      key: `opened:${id}`,
      label,
      form,
      ref: { kind: "opened", id },
    })),
    ...sources.map((source): SideOption => ({
      key: `source:${source.id}`,
      label: labelOfSource(source),
      form: "archive",
      ref: { kind: "source", id: source.id },
    })),
  ];
}
