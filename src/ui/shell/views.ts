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
import { FilesView } from "../views/files/files-view.tsx";
import type { ViewName } from "../model/store.ts";

interface View {
  label: string;
  Icon: LucideIcon;
  Body: ComponentType;
}

export const VIEWS: Record<ViewName, View> = {
  files: { label: "Files", Icon: FolderTree, Body: FilesView },
  archives: {
    label: "Archives",
    Icon: Archive,
    Body: lazy(() => import("../views/archives/archives-view.tsx")),
  },
  definitions: {
    label: "Definitions",
    Icon: BookOpen,
    Body: lazy(() => import("../views/definitions/definitions-view.tsx")),
  },
  search: {
    label: "Find text",
    Icon: TextSearch,
    Body: lazy(() => import("../views/search/search-view.tsx")),
  },
  check: { label: "Check", Icon: Stethoscope, Body: lazy(() => import("../views/check/check-view.tsx")) },
  compare: {
    label: "Compare",
    Icon: GitCompareArrows,
    Body: lazy(() => import("../views/compare/compare-view.tsx")),
  },
  draft: { label: "Draft", Icon: PencilRuler, Body: lazy(() => import("../views/draft/draft-view.tsx")) },
};
