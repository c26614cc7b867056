import { Suspense, useDeferredValue, useEffect, type ReactElement } from "react";
import { call } from "../bridge/client.ts";
import { allSources, OverviewContext } from "../bridge/overview.ts";
import { useQuery } from "../bridge/use-query.ts";
import { ErrorBoundary } from "../controls/error-boundary.tsx";
import { lazyPart } from "../controls/lazy-part.tsx";
import { Pending } from "../controls/placeholders.tsx";
import { changeFilter } from "../state/navigation.ts";
import { getState, setState, useStore, workspaceChanged } from "../state/store.ts";
import { BACKGROUND_AFTER_MS } from "./background.ts";
import { StatusBar } from "./status-bar.tsx";
import { TopBar } from "./top-bar.tsx";
import { VIEWS } from "./views.ts";
import { WhatIfBar } from "./what-if-bar.tsx";

const ExportDialog = lazyPart(() => import("../export/export-dialog.tsx"), null);
const ImportDialog = lazyPart(() => import("../import/import-dialog.tsx"), null);
const CloneDialog = lazyPart(() => import("../unit/clone-dialog.tsx"), null);
const PlanDialog = lazyPart(() => import("../manage/plan-dialog.tsx"), null);

export function WorkspaceScreen(): ReactElement {
  // Deferred, so that the last view stays while the code of the next one loads.
  const view = useDeferredValue(useStore((state) => state.view));
  const isExporting = useStore((state) => state.exporting !== undefined);
  const planned = useStore((state) => state.planned);
  const [importing, cloning] = [useStore((state) => state.importing), useStore((state) => state.cloning)];
  const { data: overview, error } = useQuery("overview", {});
  // The first screen is drawn in two steps and in slices, since all of it at once would stall the page.
  const hasBars = useDeferredValue(overview !== undefined);
  const hasBody = useDeferredValue(hasBars);
  const { Body, label } = VIEWS[view];

  useEffect(() => {
    if (!overview) return;
    const { source } = getState().filter;
    if (source && !allSources(overview).some(({ id }) => id === source)) changeFilter({ source: undefined });

    const controller = new AbortController();
    const timer = setTimeout(() => {
      if (overview.lacksSizes) {
        call("awaitLateFiles", {}, { signal: controller.signal }).then(
          () => workspaceChanged(),
          () => undefined,
        );
        return;
      }
      import("../preview/palette/kept-palette.ts")
        .then((kept) => kept.rememberPalette())
        .catch(() => undefined);
      // A copy that cannot be read is marked as such, so only a cancellation or a restart ends this early.
      call("compareCopies", {}, { signal: controller.signal }).then(
        () => setState(({ comparisons }) => ({ comparisons: comparisons + 1 })),
        () => undefined,
      );
    }, BACKGROUND_AFTER_MS);
    return () => {
      clearTimeout(timer);
      controller.abort();
    };
  }, [overview]);

  if (!overview || !hasBars) return <Pending error={error} />;
  return (
    <OverviewContext value={overview}>
      <TopBar />

      <main className="pane" aria-label={label}>
        <Suspense fallback={<Pending />}>
          <ErrorBoundary key={view}>{hasBody && <Body />}</ErrorBoundary>
        </Suspense>
      </main>
      <WhatIfBar />
      <StatusBar />
      {isExporting && <ExportDialog />}
      {planned && <PlanDialog key={JSON.stringify(planned)} change={planned} />}
      {importing?.[0] && <ImportDialog key={importing[0].id} queue={importing} />}
      {cloning && <CloneDialog unit={cloning} />}
    </OverviewContext>
  );
}
