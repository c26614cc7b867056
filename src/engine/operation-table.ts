import type { Work } from "../jobs/work.ts";
import { readCopy, readRange } from "./files/contents.ts";
import { changeDraft, draftLoss, undoDraft } from "./draft/draft.ts";
import { overview } from "./files/overview.ts";
import { compareCopies, overrideStatuses, pathDetails, verifyCopies } from "./files/path-details.ts";
import { selectedRows } from "./files/selecting.ts";
import { folder, locate, tree } from "./files/tree.ts";
import type { Choices, Workspace } from "./workspace.ts";

/** Takes plain data and gives plain data, so that it can be called from another thread. */
export type Operation = (workspace: Workspace, params: never, work: Work) => unknown;

type Lazy<F> = F extends (...args: infer A) => infer R ? (...args: A) => Promise<Awaited<R>> : never;

/** An operation whose code is loaded when it is first called, which keeps the first load small. */
export function lazy<M extends Record<N, Operation>, N extends keyof M>(
  load: () => Promise<M>,
  name: N,
): Lazy<M[N]> {
  const run: Operation = async (...args) => (await load())[name](...args);
  return run as Lazy<M[N]>;
}

const archives = () => import("./archives/archives.ts");
const definitions = () => import("./definitions/definitions.ts");
const table = () => import("./table/table.ts");
const tableEdits = () => import("./table/table-edits.ts");
const comparing = () => import("./compare/compare.ts");
const changes = () => import("./archives/winner-changes.ts");
const users = () => import("./definitions/used-by.ts");
const draftFiles = () => import("./draft/draft-files.ts");
const textHelp = () => import("./previews/text-help.ts");
const searching = () => import("./search/text-search.ts");
const checking = () => import("./check/check.ts");
const saving = () => import("./export/saving.ts");
const managing = () => import("./manage/managing.ts");
const text = () => import("./previews/text-preview.ts");
const palettes = () => import("./previews/palette-choice.ts");
const art = () => import("./previews/art-previews.ts");
const scripts = () => import("./scripts/scripts.ts");
const converting = () => import("./art/converting.ts");
const modelFiles = () => import("./art/model-files.ts");
const artEdits = () => import("./art/art-edits.ts");
const pictureImport = () => import("./art/picture-import.ts");
const cloning = () => import("./definitions/cloning.ts");
const menus = () => import("./definitions/menus.ts");
const units = () => import("./definitions/unit-details.ts");
const maps = () => import("./previews/map-previews.ts");

/** Everything that a screen can ask of a workspace. */
export const OPERATIONS = {
  choose: (workspace: Workspace, choices: Partial<Choices>): void => workspace.choose(choices),
  overview,
  tree,
  locate,
  folder,
  selectedRows,
  pathDetails,
  compareCopies,
  verifyCopies,
  overrideStatuses,
  readRange,
  readCopy,
  selectionSummary: lazy(() => import("./files/selection-summary.ts"), "selectionSummary"),
  holdings: lazy(() => import("./files/holdings.ts"), "holdings"),
  uncompiledScripts: lazy(() => import("./scripts/uncompiled-scripts.ts"), "uncompiledScripts"),
  sourceDetails: lazy(archives, "sourceDetails"),
  confirmedRefusal: lazy(archives, "confirmedRefusal"),
  verifySources: lazy(() => import("./archives/verify.ts"), "verifySources"),
  openNested: lazy(archives, "openNested"),
  tableOutline: lazy(table, "tableOutline"),
  tableNames: lazy(table, "tableNames"),
  tableRows: lazy(table, "tableRows"),
  tableChart: lazy(table, "tableChart"),
  sideBySide: lazy(table, "sideBySide"),
  buildTree: lazy(table, "buildTree"),
  saveTable: lazy(table, "saveTable"),
  copyBlock: lazy(table, "copyBlock"),
  previewEdits: lazy(tableEdits, "previewEdits"),
  applyEditsToDraft: lazy(tableEdits, "applyEditsToDraft"),
  compare: lazy(comparing, "compare"),
  compareFields: lazy(comparing, "compareFields"),
  saveChangelog: lazy(comparing, "saveChangelog"),
  saveFingerprint: lazy(comparing, "saveFingerprint"),
  takeIntoDraft: lazy(comparing, "takeIntoDraft"),
  definitionDetails: lazy(definitions, "definitionDetails"),
  winnerChanges: lazy(changes, "winnerChanges"),
  usedBy: lazy(users, "usedBy"),
  searchText: lazy(searching, "searchText"),
  check: lazy(checking, "check"),
  findingDetails: lazy(checking, "findingDetails"),
  saveCheck: lazy(checking, "saveCheck"),
  fixedText: lazy(checking, "fixedText"),
  previewFix: lazy(checking, "previewFix"),
  previewExport: lazy(saving, "previewExport"),
  saveExport: lazy(saving, "saveExport"),
  saveCopy: lazy(saving, "saveCopy"),
  saveRepaired: lazy(saving, "saveRepaired"),
  saveReport: lazy(saving, "saveReport"),
  changeDraft,
  undoDraft,
  draftLoss,
  copyToDraft: lazy(draftFiles, "copyToDraft"),
  addFilesToDraft: lazy(draftFiles, "addFilesToDraft"),
  startDraftFrom: lazy(draftFiles, "startDraftFrom"),
  checkExport: lazy(checking, "checkExport"),
  lintText: lazy(textHelp, "lintText"),
  knownKeys: lazy(textHelp, "knownKeys"),
  addUnitToDraft: lazy(draftFiles, "addUnitToDraft"),
  applyFix: lazy(checking, "applyFix"),
  folderView: lazy(managing, "folderView"),
  previewChange: lazy(managing, "previewChange"),
  changeEffects: lazy(managing, "changeEffects"),
  makeChange: lazy(managing, "makeChange"),
  recoverFolder: lazy(managing, "recoverFolder"),
  saveNewFile: lazy(managing, "saveNewFile"),
  textProblems: lazy(text, "textProblems"),
  textLinks: lazy(text, "textLinks"),
  paletteInUse: lazy(palettes, "paletteInUse"),
  paletteFile: lazy(palettes, "paletteFile"),
  pcxPicture: lazy(art, "pcxPicture"),
  png: lazy(art, "png"),
  animations: lazy(art, "animations"),
  animationFrame: lazy(art, "animationFrame"),
  animationSheet: lazy(art, "animationSheet"),
  model: lazy(art, "model"),
  sound: lazy(art, "sound"),
  thumbnail: lazy(art, "thumbnail"),
  scriptSource: lazy(scripts, "scriptSource"),
  scriptListing: lazy(scripts, "scriptListing"),
  checkSource: lazy(scripts, "checkSource"),
  compileToDraft: lazy(scripts, "compileToDraft"),
  unitScript: lazy(scripts, "unitScript"),
  font: lazy(art, "font"),
  mismatchOfRename: lazy(draftFiles, "mismatchOfRename"),
  saveConverted: lazy(converting, "saveConverted"),
  animationGif: lazy(converting, "animationGif"),
  modelGltf: lazy(modelFiles, "modelGltf"),
  editGaf: lazy(artEdits, "editGaf"),
  textureNames: lazy(artEdits, "textureNames"),
  swapModelTexture: lazy(artEdits, "swapModelTexture"),
  previewImport: lazy(pictureImport, "previewImport"),
  importPictures: lazy(pictureImport, "importPictures"),
  previewClone: lazy(cloning, "previewClone"),
  cloneToDraft: lazy(cloning, "cloneToDraft"),
  builderChoices: lazy(cloning, "builderChoices"),
  guiPage: lazy(menus, "guiPage"),
  builderMenu: lazy(menus, "builderMenu"),
  moveButton: lazy(menus, "moveButton"),
  unitArt: lazy(menus, "unitArt"),
  unitDetails: lazy(units, "unitDetails"),
  unitFiles: lazy(units, "unitFiles"),
  mapOutline: lazy(maps, "mapOutline"),
  mapDetails: lazy(maps, "mapDetails"),
  mapPatch: lazy(maps, "mapPatch"),
  mapSpot: lazy(maps, "mapSpot"),
  mapPng: lazy(maps, "mapPng"),
} satisfies Record<string, Operation>;
