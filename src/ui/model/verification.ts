import { create } from "zustand";
import { sumOf } from "../../collections/collections.ts";
import type { SourceVerification } from "../../engine/archives/archives.ts";
import type { SourceView } from "../../engine/files/overview.ts";
import { countOf, formatNumber, listOf } from "../../wording/format.ts";
import { call } from "../bridge/client.ts";
import { runJob } from "./jobs.ts";
import { notify } from "./notices.ts";
import { getState, useStore, type Notice } from "./store.ts";

const useResults = create(() => new Map<string, SourceVerification>());

// A new drop may have brought other bytes under the same names.
useStore.subscribe((state, before) => {
  if (state.drops !== before.drops) useResults.setState(new Map(), true);
});

export function useVerification(id: string): SourceVerification | undefined {
  return useResults((results) => results.get(id));
}

export function verifySources(sources: SourceView[], leavesLooseOut = false): void {
  const { drops } = getState();
  void runJob("Verifying", async (options) => {
    const found = await call("verifySources", { ids: sources.map(({ id }) => id) }, options);
    if (getState().drops !== drops) return;
    useResults.setState(
      (results) => new Map([...results, ...found.map((each) => [each.id, each] as const)]),
      true,
    );

    notify({
      ...summaryOf(found, sources, leavesLooseOut),
      topic: "verify",
      holds: (state) => state.drops === drops,
    });
  });
}

function summaryOf(
  found: SourceVerification[],
  sources: SourceView[],
  leavesLooseOut: boolean,
): Pick<Notice, "tone" | "text" | "details"> {
  const namesWhere = (has: (each: SourceVerification) => unknown): string[] =>
    sources.filter((_, index) => has(found[index])).map(({ name }) => name);
  const files = sumOf(found, (each) => each.files);
  const damaged = sumOf(found, (each) => each.damaged.total);
  const wrongChecksums = sumOf(found, (each) => each.wrongChecksums);
  const faults = found.flatMap(({ fault }, index) => (fault ? `${sources[index].name}: ${fault}` : []));
  const verdict =
    damaged > 0
      ? `${formatNumber(damaged)} damaged, in ${listOf(namesWhere((each) => each.damaged.total))}`
      : "none is damaged";
  const sentences = [
    faults.length > 0 && `${countOf(faults.length, "archive")} could not be opened.`,
    faults.length === 0 && `Verified ${countOf(files, "file")}: ${verdict}.`,
    faults.length > 0 &&
      files > 0 &&
      `Verified ${countOf(files, "file")} of the others${damaged > 0 ? `: ${verdict}` : ", which read well"}.`,
    wrongChecksums > 0 &&
      `The Adler-32 checksum is wrong for ${countOf(wrongChecksums, "file")}, in ${listOf(namesWhere((each) => each.wrongChecksums))}.`,
    leavesLooseOut && "Loose files were not read.",
  ];
  return {
    tone: faults.length + damaged + wrongChecksums > 0 ? "warning" : "info",
    text: sentences.filter(Boolean).join(" "),
    details: faults.length > 0 ? faults : undefined,
  };
}

export function useHasFoundDamage(): boolean {
  return useResults((results) =>
    [...results.values()].some(({ damaged, wrongChecksums }) => damaged.total + wrongChecksums > 0),
  );
}
