import { baseName, withoutExtension } from "../../bytes/paths.ts";
import type { Overview } from "../../engine/operations/overview.ts";
import type { ExportRequest } from "../../engine/operations/saving.ts";
import type { Scope } from "../../engine/scope.ts";
import type { CopyRef } from "../../engine/workspace.ts";
import type { Destination } from "../../export/stored-order.ts";
import type { Method } from "../../hapi/archive.ts";
import { DRAFT_ID, hasArchiveExtension } from "../../layering/source.ts";
import { allSources } from "../bridge/overview.ts";
import { gameDrops } from "../open/opening.ts";
import { getState, type Drop } from "../state/store.ts";

export interface ExportForm {
  takes: "selection" | "draft" | "archives" | "everything";
  archiveIds: string[];
  /** Absent until the user types one. */
  name?: string;
  destination: Destination;
  method: Method;
  key: string;
  shareIdentical: boolean;
  includeExtras: boolean;
  omitIdentical: boolean;
  leaveOut: CopyRef[];
}

export function startingForm({ profile }: Overview): ExportForm {
  const { exporting, selection, view, draft, drops } = getState();
  const { scope, destination = profile.game === "kingdoms" ? "v2" : "v1" } = exporting ?? {};
  const ids = scope?.kind === "sources" ? scope.ids : [];
  let takes: ExportForm["takes"] = "everything";
  if (scope?.kind === "sources") takes = ids[0] === DRAFT_ID ? "draft" : "archives";
  else if (
    !scope &&
    draft &&
    (view === "draft" || view === "check" || drops.length === 0 || isEditingDraft())
  )
    takes = "draft";
  else if (!scope && selection.length > 0) takes = "selection";
  return {
    takes,
    archiveIds: ids.filter((id) => id !== DRAFT_ID),
    destination,
    method: "lz77",
    key: "0xBF",
    shareIdentical: false,
    includeExtras: false,
    omitIdentical: false,
    leaveOut: [],
  };
}

function isEditingDraft(): boolean {
  const { focus } = getState();
  return focus?.kind === "edit" || (focus?.kind === "copy" && focus.ref.source === DRAFT_ID);
}

/** Version 2 has no LZ77. */
export function methodOf({ destination, method }: ExportForm): Method {
  return destination === "v2" && method === "lz77" ? "zlib" : method;
}

export function nameOf(form: ExportForm, overview: Overview): string {
  if (form.name !== undefined) return form.name;
  const { takes, archiveIds, destination } = form;
  const { draft, drops } = getState();
  const archive =
    archiveIds.length === 1 ? allSources(overview).find(({ id }) => id === archiveIds[0]) : undefined;
  if (takes === "draft" && draft && destination !== "folder") return draft.name;
  const model = {
    selection: "selection",
    draft: draft?.name,
    archives: archive ? baseName(archive.name) : "merged",
    everything: soleTitle(drops) ?? "merged",
  }[takes];
  const stem =
    model && (hasArchiveExtension(model) || model.endsWith(".zip")) ? withoutExtension(model) : model;
  return `${stem ?? "export"}.${destination === "folder" ? "zip" : "ufo"}`;
}

/** What the first drop is called, if it was one folder or file. */
function soleTitle(drops: Drop[]): string | undefined {
  const { title, files = [] } = gameDrops(drops).at(0) ?? {};
  return new Set(files.map(({ path }) => path.split("/", 1)[0])).size === 1 ? title : undefined;
}

/** The request, or what is wrong with the form. */
export function requestOf(form: ExportForm, overview: Overview): ExportRequest | string {
  const { takes, archiveIds, destination, shareIdentical, includeExtras, omitIdentical, leaveOut } = form;
  const { selection, filter } = getState();
  const name = nameOf(form, overview).trim();
  const key =
    destination === "v1" ? (/^(0x[\da-f]+|\d+)$/i.test(form.key.trim()) ? Number(form.key) : NaN) : 0;
  if (!name) return "Give it a name.";
  if (!(key <= 254)) return "The key must be a number from 0 to 254, such as 191 or 0xBF.";
  if (takes === "archives" && archiveIds.length === 0) return "Choose an archive, or several to merge.";
  const scopes: Record<ExportForm["takes"], Scope> = {
    selection: { kind: "selection", ids: selection, filter },
    draft: { kind: "sources", ids: [DRAFT_ID] },
    archives: { kind: "sources", ids: archiveIds },
    everything: { kind: "everything" },
  };
  const options = { method: methodOf(form), key, shareIdentical };
  return { scope: scopes[takes], name, destination, options, includeExtras, omitIdentical, leaveOut };
}
