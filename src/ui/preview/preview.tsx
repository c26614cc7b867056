import { lazy, Suspense, type ReactElement } from "react";
import { Pending } from "../controls/placeholders.tsx";
import type { ViewerProps } from "./viewer-props.ts";

const ChosenViewer = lazy(() => import("./chosen-viewer.tsx"));

/** Shows a copy's contents, at a line if one is given. It fills a `.pane`. */
export function Preview(props: ViewerProps): ReactElement {
  return (
    <Suspense fallback={<Pending />}>
      <ChosenViewer {...props} />
    </Suspense>
  );
}
