import { lazy, type ComponentType } from "react";
import { isTextPath } from "../../assets/text-files.ts";
import type { ViewerProps } from "./preview.tsx";

interface ViewerRow {
  takes: (path: string) => boolean;
  Viewer: ComponentType<ViewerProps>;
}

export const TEXT: ViewerRow = { takes: isTextPath, Viewer: lazy(() => import("./text/text-viewer.tsx")) };

/** Files that no row takes are shown as bytes. */
export const VIEWERS: ViewerRow[] = [TEXT];
