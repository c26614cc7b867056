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
import type { ComponentType } from "react";
import { lazyPart } from "../controls/placeholders.tsx";
import type { ViewName } from "../model/folder.ts";
import { ArchivesView } from "../views/archives/archives-view.tsx";
import { CheckView } from "../views/check/check-view.tsx";
import { CompareView } from "../views/compare/compare-view.tsx";
import { DraftView } from "../views/draft/draft-view.tsx";
import { FilesView } from "../views/files/files-view.tsx";
import { SearchView } from "../views/search/search-view.tsx";

export const VIEWS: Record<ViewName, { Icon: LucideIcon; Body: ComponentType }> = {
  files: { Icon: FolderTree, Body: FilesView },
  archives: { Icon: Archive, Body: ArchivesView },
  definitions: { Icon: BookOpen, Body: lazyPart(() => import("../views/definitions/definitions-view.tsx")) },
  search: { Icon: TextSearch, Body: SearchView },
  check: { Icon: Stethoscope, Body: CheckView },
  compare: { Icon: GitCompareArrows, Body: CompareView },
  draft: { Icon: PencilRuler, Body: DraftView },
};
