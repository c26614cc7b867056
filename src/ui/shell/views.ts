import {
  Archive,
  BookOpen,
  FolderTree,
  GitCompareArrows,
  PencilRuler,
  Stethoscope,
  TextSearch,
  type LucideIcon,
} from "lucide-react";
import { lazy, type ComponentType } from "react";
import { FilesView } from "../files/files-view.tsx";
import type { ViewName } from "../state/store.ts";

interface View {
  label: string;
  Icon: LucideIcon;
  Body: ComponentType;
}

export const VIEWS: Record<ViewName, View> = {
  files: { label: "Files", Icon: FolderTree, Body: FilesView },
  archives: { label: "Archives", Icon: Archive, Body: lazy(() => import("../archives/archives-view.tsx")) },
  definitions: {
    label: "Definitions",
    Icon: BookOpen,
    Body: lazy(() => import("../definitions/definitions-view.tsx")),
  },
  search: { label: "Find text", Icon: TextSearch, Body: lazy(() => import("../search/search-view.tsx")) },
  check: { label: "Check", Icon: Stethoscope, Body: lazy(() => import("../check/check-view.tsx")) },
  compare: {
    label: "Compare",
    Icon: GitCompareArrows,
    Body: lazy(() => import("../compare/compare-view.tsx")),
  },
  draft: { label: "Draft", Icon: PencilRuler, Body: lazy(() => import("../draft/draft-view.tsx")) },
};
