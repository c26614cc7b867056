// Which known folder an opened one is. A name is not enough, since players keep several installs under one.
import { draftFor, titleOfDraft, withFolderMerged, type FolderName } from "../../draft/draft-list.ts";
import { newDraftId } from "../../draft/draft.ts";
import { hasWhatIfs, NO_WHAT_IFS } from "../../layering/what-ifs.ts";
import { listOf } from "../../wording/format.ts";
import type { KnownFolder } from "../bridge/platform.ts";
import type { Drop, Folder } from "./folder.ts";
import {
  deleteKnownFolder,
  knownFolder,
  loadKnownFolders,
  noteFolder,
  rememberFolder,
} from "./known-folders.ts";
import type { PageModel } from "./page-model.ts";
import type { State } from "./state.ts";

const EXAMPLE_ID = "example";

export interface Match {
  identity: FolderName;
  /** The folder that it was taken for only because their files are alike. */
  guess?: KnownFolder;
  /** Known folders of its name that it may be, for the user to say. */
  lookalikes: KnownFolder[];
}

/** Undefined where only their names and files can tell. */
async function isSameFolder(
  known: KnownFolder,
  { access, handle, files }: Drop,
): Promise<boolean | undefined> {
  if (access?.kind === "served") return known.servedId ? known.servedId === access.id : undefined;
  if (!known.handle) return undefined;
  // A dropped handle can take seconds to come, so it is awaited only where it could be this one.
  if (handle && files[0].path.split("/")[0] !== known.handle.name) return false;
  const own = access?.handle ?? (await handle);
  return own && known.handle.isSameEntry(own).catch(() => undefined);
}

export async function identify(model: PageModel, drop: Drop, signature: string): Promise<Match> {
  const { title: name, access, isExample } = drop;
  await loadKnownFolders(model);
  const others = isExample ? [] : model.state.knownFolders.filter(({ id }) => id !== EXAMPLE_ID);
  const answers = await Promise.all(others.map((known) => isSameFolder(known, drop)));
  const certain = others.find((_, index) => answers[index]);
  const unsure = others.filter((known, index) => answers[index] === undefined && known.name === name);
  // A served or remembered folder is known by its place, so an exact copy of it is still another folder.
  const alike = unsure.filter(
    (known) =>
      !(access ?? known.servedId ?? known.handle) &&
      [signature, signature.split("/")[0]].includes(known.signature),
  );
  const guess = !certain && alike.length === 1 ? alike[0] : undefined;
  const id = isExample ? EXAMPLE_ID : ((certain ?? guess)?.id ?? newDraftId());
  // A served one is stored at once, or a reload would not know it and would start at the top.
  const served = access?.kind === "served" && { servedId: access.id, isStored: true };
  noteFolder(model, { ...knownFolder(model.state, id), id, name, signature, opened: Date.now(), ...served });
  return { identity: { id, name }, guess, lookalikes: certain || guess ? [] : unsure };
}

/** What would come back with a known folder, in words. `last` was open until now. */
export function describeKept(state: State, known: KnownFolder, last: Folder): string {
  const { id, settings, whatIfs = NO_WHAT_IFS } = known;
  const listed = draftFor(state.drafts, id);
  const kept = [
    listed?.draft && listed.folder && `the draft ${titleOfDraft(listed)}`,
    [...state.waitingEdits, ...state.typedScripts].some(({ folder }) => folder?.id === id) &&
      "unfinished edits",
    hasWhatIfs(whatIfs) && "what-ifs",
    settings && "settings",
    known.dismissed?.length && "dismissed findings",
    last.identity?.id === id && last.drops.some(({ isDisc }) => isDisc) && "a disc",
    last.identity?.id === id && last.place.selection.length > 0 && "your selection",
  ];
  return listOf(
    kept.filter((each) => typeof each === "string"),
    kept.length,
  );
}

/** Gives the open folder all that belongs to a known one. */
export function mergeInto(model: PageModel, old: KnownFolder, folder: FolderName): void {
  const now = knownFolder(model.state, folder.id);
  rememberFolder(model, {
    settings: old.settings ?? now?.settings,
    whatIfs: old.whatIfs ?? now?.whatIfs,
    dismissed: old.dismissed ?? now?.dismissed,
    tableFilters: old.tableFilters ?? now?.tableFilters,
    servedId: now?.servedId ?? old.servedId,
    ...(!now?.handle && { handle: old.handle, hidden: old.hidden }),
  });
  const { drafts, typedScripts, waitingEdits } = model.state;
  const moved = <T extends { folder?: FolderName }>(each: T): T =>
    each.folder?.id === old.id ? { ...each, folder } : each;
  model.set({
    drafts: withFolderMerged(drafts, old.id, folder),
    typedScripts: typedScripts.map(moved),
    waitingEdits: waitingEdits.map(moved),
  });
  deleteKnownFolder(model, old.id);
}
