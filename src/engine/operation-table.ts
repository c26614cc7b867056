import type { Work } from "../formats/hapi/runner.ts";
import { readCopy, readRange } from "./operations/contents.ts";
import { changeDraft, draftLoss, undoDraft } from "./operations/draft.ts";
import { overview } from "./operations/overview.ts";
import { compareCopies, pathDetails, standings, verifyCopies } from "./operations/path-details.ts";
import { selectedRows, selectionSummary } from "./operations/selecting.ts";
import { folder, locate, tree } from "./operations/tree.ts";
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

const archives = () => import("./operations/archives.ts");
const definitions = () => import("./operations/definitions.ts");
const changes = () => import("./operations/handovers.ts");
const users = () => import("./operations/used-by.ts");
const draftFiles = () => import("./operations/draft-files.ts");
const searching = () => import("./operations/text-search.ts");
const checking = () => import("./operations/check.ts");
const saving = () => import("./operations/saving.ts");
const text = () => import("./operations/text-preview.ts");
const palettes = () => import("./operations/palettes.ts");
const art = () => import("./operations/art-previews.ts");
const units = () => import("./operations/unit-details.ts");
const maps = () => import("./operations/map-previews.ts");

/** Everything that a screen can ask of a workspace. */
export const OPERATIONS = {
  choose: (workspace: Workspace, choices: Partial<Choices>): void => workspace.choose(choices),
  overview,
  tree,
  locate,
  folder,
  selectionSummary,
  selectedRows,
  pathDetails,
  compareCopies,
  verifyCopies,
  standings,
  readRange,
  readCopy,
  sourceDetails: later(archives, "sourceDetails"),
  confirmedRefusal: later(archives, "confirmedRefusal"),
  verifySources: later(archives, "verifySources"),
  compareSources: later(archives, "compareSources"),
  openNested: later(archives, "openNested"),
  definitionList: later(definitions, "definitionList"),
  definitionDetails: later(definitions, "definitionDetails"),
  handovers: later(changes, "handovers"),
  usedBy: later(users, "usedBy"),
  searchText: later(searching, "searchText"),
  check: later(checking, "check"),
  findingDetails: later(checking, "findingDetails"),
  saveCheck: later(checking, "saveCheck"),
  previewFix: later(checking, "previewFix"),
  previewExport: later(saving, "previewExport"),
  saveExport: later(saving, "saveExport"),
  saveCopy: later(saving, "saveCopy"),
  saveRepaired: later(saving, "saveRepaired"),
  saveReport: later(saving, "saveReport"),
  changeDraft,
  undoDraft,
  draftLoss,
  copyToDraft: later(draftFiles, "copyToDraft"),
  addFilesToDraft: later(draftFiles, "addFilesToDraft"),
  startDraftFrom: later(draftFiles, "startDraftFrom"),
  applyFix: later(checking, "applyFix"),
  textProblems: later(text, "textProblems"),
  textLinks: later(text, "textLinks"),
  paletteInUse: later(palettes, "paletteInUse"),
  paletteFile: later(palettes, "paletteFile"),
  pcxPicture: later(art, "pcxPicture"),
  png: later(art, "png"),
  animations: later(art, "animations"),
  animationFrame: later(art, "animationFrame"),
  animationSheet: later(art, "animationSheet"),
  model: later(art, "model"),
  script: later(art, "script"),
  sound: later(art, "sound"),
  thumbnail: later(art, "thumbnail"),
  unitDetails: later(units, "unitDetails"),
  unitFiles: later(units, "unitFiles"),
  mapOutline: later(maps, "mapOutline"),
  mapDetails: later(maps, "mapDetails"),
  mapPatch: later(maps, "mapPatch"),
  mapSpot: later(maps, "mapSpot"),
  mapPng: later(maps, "mapPng"),
} satisfies Record<string, Operation>;
