import type { Work } from "../hapi/runner.ts";
import { compareSources, openNested, sourceDetails, verifySources } from "./operations/archives.ts";
import { readCopy, readRange } from "./operations/contents.ts";
import { definitionDetails, definitionList, handovers } from "./operations/definitions.ts";
import { overview } from "./operations/overview.ts";
import { compareCopies, pathDetails, standings } from "./operations/path-details.ts";
import { searchText } from "./operations/text-search.ts";
import { folder, locate, measureScope, tree } from "./operations/tree.ts";
import type { Choices, Workspace } from "./workspace.ts";

/** Takes plain data and gives plain data, so that it can be called from another thread. */
export type Operation = (workspace: Workspace, params: never, work: Work) => unknown;

type Later<F> = F extends (...args: infer A) => infer R ? (...args: A) => Promise<Awaited<R>> : never;

/** An operation whose code is loaded when it is first called, which keeps the first load small. */
function later<M extends Record<N, Operation>, N extends keyof M>(
  load: () => Promise<M>,
  name: N,
): Later<M[N]> {
  return (async (...args: Parameters<Operation>) => (await load())[name](...args)) as Later<M[N]>;
}

const checking = () => import("./operations/check.ts");
const saving = () => import("./operations/saving.ts");
const text = () => import("./operations/text-preview.ts");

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
  standings,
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
  check: later(checking, "check"),
  findingDetails: later(checking, "findingDetails"),
  saveCheck: later(checking, "saveCheck"),
  previewFix: later(checking, "previewFix"),
  previewExport: later(saving, "previewExport"),
  saveExport: later(saving, "saveExport"),
  saveCopy: later(saving, "saveCopy"),
  saveRepaired: later(saving, "saveRepaired"),
  saveReport: later(saving, "saveReport"),
  takeFiles: later(saving, "takeFiles"),
  textProblems: later(text, "textProblems"),
  textLinks: later(text, "textLinks"),
} satisfies Record<string, Operation>;
