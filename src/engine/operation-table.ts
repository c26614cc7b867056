import type { Work } from "../hapi/runner.ts";
import { compareSources, openNested, sourceDetails, verifySources } from "./operations/archives.ts";
import { readCopy, readRange } from "./operations/contents.ts";
import { definitionDetails, definitionList, handovers } from "./operations/definitions.ts";
import { overview } from "./operations/overview.ts";
import { compareCopies, pathDetails } from "./operations/path-details.ts";
import {
  previewExport,
  saveCopy,
  saveExport,
  saveRepaired,
  saveReport,
  takeFiles,
} from "./operations/saving.ts";
import { searchText } from "./operations/text-search.ts";
import { folder, locate, measureScope, tree } from "./operations/tree.ts";
import type { Choices, Workspace } from "./workspace.ts";

/** Takes plain data and gives plain data, so that it can be called from another thread. */
export type Operation = (workspace: Workspace, params: never, work: Work) => unknown;

/** Everything that a screen can ask of a workspace. */
export const OPERATIONS = {
  choose: (workspace: Workspace, choices: Partial<Choices>): void => workspace.choose(choices),
  overview,
  tree,
  locate,
  folder,
  measureScope,
  pathDetails,
  compareCopies,
  readRange,
  readCopy,
  sourceDetails,
  verifySources,
  compareSources,
  openNested,
  definitionList,
  definitionDetails,
  handovers,
  searchText,
  previewExport,
  saveExport,
  saveCopy,
  saveRepaired,
  saveReport,
  takeFiles,
} satisfies Record<string, Operation>;
