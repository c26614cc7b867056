// Which known folder an opened one is, and bringing back what was chosen for it.
import { titleOfDraft, withFolderMerged, draftFor, type FolderName } from "../../draft/draft-list.ts";
import { newDraftId } from "../../draft/draft.ts";
import { DRAFT_ID } from "../../layering/source.ts";
import { hasWhatIfs, NO_WHAT_IFS, whatIfsOf, type WhatIfs } from "../../layering/what-ifs.ts";
import { listOf } from "../../wording/format.ts";
import { formatMoment } from "../controls/format-moment.ts";
import { mayChangeDraft } from "./draft-actions.ts";
import { changeDraftList, waitForDraftChanges, useDraftStorage } from "./draft-storage.ts";
import { showFolderDraft } from "./folder-draft.ts";
import { choose, settingsOfNoFolder } from "./choices.ts";
import { notify } from "./notices.ts";
import { getState, setState, type Drop } from "./store.ts";
import {
  deleteKnownFolder,
  knownFolder,
  loadKnownFolders,
  noteFolder,
  rememberFolder,
  useKnownFolders,
  type KnownFolder,
} from "./known-folders.ts";

const EXAMPLE_ID = "example";
const MAX_LOOKALIKES_OFFERED = 3;

/** Undefined where nothing but its name and its files can tell. */
async function isSameFolder(
  known: KnownFolder,
  { handle, servedId }: Partial<KnownFolder>,
): Promise<boolean | undefined> {
  if (known.servedId && servedId) return known.servedId === servedId;
  return handle && known.handle?.isSameEntry(handle).catch(() => undefined);
}

export interface Identity {
  folder: FolderName;
  /** Known folders of its name that it may be, for the user to say. */
  lookalikes: KnownFolder[];
}

/** A name is not enough, since players keep several installs under one. */
export async function identify(
  { title: name, access, handle, isExample }: Drop,
  signature: string,
): Promise<Identity> {
  await loadKnownFolders();
  const marks: Partial<KnownFolder> =
    access?.kind === "served" ? { servedId: access.id } : { handle: access?.handle ?? handle };
  const { folders } = useKnownFolders.getState();
  const others = folders.filter(({ id }) => id !== EXAMPLE_ID);
  const answers = await Promise.all(others.map((known) => isSameFolder(known, marks)));
  const unsure = others.filter((known, index) => answers[index] === undefined && known.name === name);
  const alike = unsure.filter((known) => known.signature === signature);
  const found = isExample
    ? knownFolder(EXAMPLE_ID)
    : (others.find((_, index) => answers[index]) ??
      (alike.length === 1 ? alike[0] : alike.find((known) => !known.handle && !known.servedId)));
  const folder = { id: found?.id ?? (isExample ? EXAMPLE_ID : newDraftId()), name };
  noteFolder({
    ...found,
    ...folder,
    servedId: marks.servedId ?? found?.servedId,
    signature,
    opened: Date.now(),
  });
  // Or a reload would not know it, and would start at the top.
  if (marks.servedId) rememberFolder(folder.id, {});
  return { folder, lookalikes: found || isExample ? [] : unsure };
}

export function noteSignature(id: string, signature: string): void {
  const known = knownFolder(id);
  if (known && known.signature !== signature) noteFolder({ ...known, signature });
}

/** Without those for sources that are gone. */
export function whatIfsAmong(whatIfs: WhatIfs, sourceIds: string[]): WhatIfs {
  const ids = new Set([DRAFT_ID, ...sourceIds]);
  return whatIfsOf(whatIfs, (id) => ids.has(id));
}

/** Gives the page and the worker this folder's choices and its draft. */
export async function enterFolder(
  { folder, access }: Partial<Drop>,
  sourceIds: string[],
  isQuiet = false,
): Promise<void> {
  const known = knownFolder(folder?.id);
  const settings = {
    ...(known?.settings ?? (await settingsOfNoFolder())),
    ...(access?.kind === "served" && access.settings),
  };
  await waitForDraftChanges();
  setState({ folder, planned: undefined });
  choose({ settings, whatIfs: whatIfsAmong(known?.whatIfs ?? NO_WHAT_IFS, sourceIds) });
  showFolderDraft(folder?.id, isQuiet);
}

function describeKept({ id, settings, whatIfs = NO_WHAT_IFS }: KnownFolder): string {
  const listed = draftFor(useDraftStorage.getState().list, id);
  return listOf([
    ...(listed?.draft && listed.folder ? [`the draft ${titleOfDraft(listed)}`] : []),
    ...(hasWhatIfs(whatIfs) ? ["switches"] : []),
    ...(settings ? ["settings"] : []),
  ]);
}

export function offerLookalikes({ folder, lookalikes }: Identity, sourceIds: string[]): void {
  for (const known of lookalikes.filter(describeKept).slice(0, MAX_LOOKALIKES_OFFERED)) {
    notify({
      tone: "warning",
      text: `A ${known.name} that was open on ${formatMoment(known.opened)} has ${describeKept(known)}. This may be another of that name, so nothing was brought back.`,
      actions: [{ label: "It is the same one", run: () => void merge(known.id, folder, sourceIds) }],
      holds: (state) => state.folder?.id === folder.id && knownFolder(known.id) !== undefined,
    });
  }
}

async function merge(oldId: string, folder: FolderName, sourceIds: string[]): Promise<void> {
  const [old, now] = [knownFolder(oldId), knownFolder(folder.id)];
  if (!old || !now || !mayChangeDraft()) return;
  await waitForDraftChanges();
  rememberFolder(folder.id, {
    settings: old.settings ?? now.settings,
    whatIfs: old.whatIfs ?? now.whatIfs,
    servedId: now.servedId ?? old.servedId,
    ...(!now.handle && { handle: old.handle, hidden: old.hidden }),
  });
  deleteKnownFolder(oldId);
  changeDraftList(withFolderMerged(useDraftStorage.getState().list, oldId, folder));
  await enterFolder({ ...getState().drops.find((drop) => drop.folder === folder), folder }, sourceIds);
}

/** Its handle and its choices go. Its drafts stay, with just enough to know it again. */
export function forgetFolder(id: string): void {
  const known = knownFolder(id);
  deleteKnownFolder(id);
  if (!known) return;
  const { name, signature, opened, servedId } = known;
  noteFolder({ id, name, signature, opened, servedId });
  if (useDraftStorage.getState().list.drafts.some(({ folder }) => folder?.id === id)) rememberFolder(id, {});
}
