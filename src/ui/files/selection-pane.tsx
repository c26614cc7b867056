import { Download, Files, Folder, Plus } from "lucide-react";
import { lazy, Suspense, type ReactElement } from "react";
import { baseName } from "../../bytes/paths.ts";
import { countOf, formatSize, showControls } from "../../bytes/wording.ts";
import type { Scope } from "../../engine/scope.ts";
import { keyOfId } from "../../layering/tree-ids.ts";
import { ErrorBoundary } from "../controls/error-boundary.tsx";
import { Empty, Pending } from "../controls/placeholders.tsx";
import { addToDraft } from "../draft/draft-actions.ts";
import { useQuery } from "../bridge/use-query.ts";
import { downloadZip } from "../state/saving.ts";
import { useStore } from "../state/store.ts";
import { useSettledFilter } from "../state/use-settled-filter.ts";
import { FolderSummary } from "./folder-summary.tsx";

const FolderPreview = lazy(() => import("../preview/folder/folder-preview.tsx"));

/** The middle pane, for a folder, several rows or none. */
export function SelectionPane(): ReactElement {
  const selection = useStore((state) => state.selection);
  const filter = useStore((state) => state.filter);
  const scope: Scope = { kind: "selection", ids: selection, filter };
  const shownScope = { ...scope, filter: useSettledFilter() };
  const { data } = useQuery("measureScope", selection.length > 0 ? { scope: shownScope } : undefined);
  if (selection.length === 0) return <FolderSummary />;

  const key = selection.length === 1 ? keyOfId(selection[0]) : undefined;
  const folder = key ? (data?.firstPath ?? key).slice(0, key.length - 1) : undefined;
  return (
    <section className="pane" aria-label="Preview">
      <div className="toolbar file-head">
        {folder === undefined ? (
          <Files className="file-icon accent" />
        ) : (
          <Folder className="file-icon accent" />
        )}
        <h2 className="clip">{showControls(folder ?? "Selection")}</h2>
        <span className="muted clip">
          {data && `${countOf(data.files, "file")} · ${formatSize(data.size)}`}
        </span>
        <span className="grow" />
        <button className="button quiet" title="Add to draft" onClick={() => void addToDraft(scope)}>
          <Plus /> <span className="roomy">Add to draft</span>
        </button>
        <button
          className="button"
          onClick={() => downloadZip(scope, `${baseName(folder ?? "selection")}.zip`)}
        >
          <Download /> Download .zip
        </button>
      </div>
      {key ? (
        <ErrorBoundary key={key}>
          <Suspense fallback={<Pending />}>
            <FolderPreview folderKey={key} filter={shownScope.filter} />
          </Suspense>
        </ErrorBoundary>
      ) : (
        <Empty icon={Files} title={data ? `${countOf(data.files, "file")} selected` : "Selection"}>
          <p>Take them as a .zip, add them to the draft mod, or pack them with Export.</p>
        </Empty>
      )}
    </section>
  );
}
