import type { ComponentType } from "react";
import { extensionOf } from "../../../bytes/paths.ts";
import { isTextPath } from "../../../formats/text-files.ts";
import { lazyPart } from "../placeholders.tsx";
import type { ViewerProps } from "./viewer-parts.tsx";

interface ViewerRow {
  takes: (path: string) => boolean;
  Viewer: ComponentType<ViewerProps>;
}

export const TEXT: ViewerRow = {
  takes: isTextPath,
  Viewer: lazyPart(() => import("./text-viewer.tsx")),
};

function row(extensions: string, load: () => Promise<{ default: ViewerRow["Viewer"] }>): ViewerRow {
  return { takes: (path) => extensions.split(" ").includes(extensionOf(path)), Viewer: lazyPart(load) };
}

/** Files that no row takes are shown as bytes. */
export const VIEWERS: ViewerRow[] = [
  row("gui", () => import("./gui-viewer.tsx")),
  TEXT,
  row("fnt", () => import("./font-viewer.tsx")),
  row("pcx bmp jpg jpeg png", () => import("./picture-viewer.tsx")),
  row("pal gpl", () => import("./palette-viewer.tsx")),
  row("gaf taf", () => import("./gaf-viewer.tsx")),
  row("3do", () => import("./model-viewer.tsx")),
  row("tnt sct", () => import("./map-viewer.tsx")),
  row("cob", () => import("./script-viewer.tsx")),
  row("wav", () => import("./sound-viewer.tsx")),
];
