import { create } from "zustand";
import { sumOf } from "../../bytes/collections.ts";
import { countOf, listOf } from "../../bytes/wording.ts";
import type { SourceVerification } from "../../engine/operations/archives.ts";
import type { SourceView } from "../../engine/operations/overview.ts";
import { call } from "../bridge/client.ts";
import { runJob } from "../state/jobs.ts";
import { notify } from "../state/notices.ts";
import { getState, useStore } from "../state/store.ts";

const useResults = create(() => new Map<string, SourceVerification>());

// A new drop may have brought other bytes under the same names.
useStore.subscribe((state, before) => {
  if (state.drops !== before.drops) useResults.setState(new Map(), true);
});

export function useVerification(id: string): SourceVerification | undefined {
  return useResults((results) => results.get(id));
}

export function verifySources(sources: SourceView[]): void {
  const { drops } = getState();
  void runJob("Verifying", async (options) => {
    const found = await call("verifySources", { ids: sources.map(({ id }) => id) }, options);
    if (getState().drops !== drops) return;
    useResults.setState(
      (results) => new Map([...results, ...found.map((each) => [each.id, each] as const)]),
      true,
    );

    const files = countOf(
      sumOf(found, (each) => each.files),
      "file",
    );
    const damaged = sumOf(found, (each) => each.damaged.total);
    const culprits = sources.filter((_, index) => found[index].damaged.total > 0).map(({ name }) => name);
    notify({
      topic: "verify",
      tone: damaged > 0 ? "warning" : "info",
      text: `Verified ${files}: ${damaged > 0 ? `${damaged} damaged, in ${listOf(culprits)}` : "none is damaged"}.`,
    });
  });
}

export function useHasFoundDamage(): boolean {
  return useResults((results) => [...results.values()].some(({ damaged }) => damaged.total > 0));
}
