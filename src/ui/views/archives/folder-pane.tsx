import { X } from "lucide-react";
import type { ReactElement } from "react";
import { useQuery } from "../../controls/use-query.ts";
import { Callout } from "../../controls/callout.tsx";
import { Pending } from "../../controls/placeholders.tsx";
import { setState } from "../../model/store.ts";
import { HistoryPane } from "./history-pane.tsx";
import "./manage.css";
import { SetsPane } from "./sets-pane.tsx";

export const FOLDER_PANES = {
  sets: { label: "Mod sets", Body: SetsPane },
  history: { label: "History", Body: HistoryPane },
};

export function FolderPane({ name }: { name: keyof typeof FOLDER_PANES }): ReactElement {
  const { label, Body } = FOLDER_PANES[name];
  const { data: folder, ...query } = useQuery("folderView", {});
  return (
    <section className="pane source-pane" aria-label={label}>
      <div className="toolbar file-head">
        <h2 className="clip grow">{label}</h2>
        <button
          className="button quiet icon"
          aria-label="Close"
          title="Close"
          onClick={() => setState({ archivesPane: undefined })}
        >
          <X />
        </button>
      </div>
      <div className="scroll padded stack" tabIndex={0}>
        {folder?.faults.map((fault) => (
          <Callout key={fault} tone="error">
            {fault}
          </Callout>
        ))}
        {folder ? <Body folder={folder} isOutdated={query.isLoading} /> : <Pending {...query} />}
      </div>
    </section>
  );
}
