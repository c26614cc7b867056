import { History, ListChecks } from "lucide-react";
import type { ReactElement } from "react";
import { Callouts } from "../../controls/callout.tsx";
import { Pending } from "../../controls/placeholders.tsx";
import { TitledPane } from "../../controls/titled-pane.tsx";
import { model, useQuery } from "../../controls/use-model.ts";
import { HistoryPane } from "./history-pane.tsx";
import { SetsPane } from "./sets-pane.tsx";
import "./manage.css";

export const FOLDER_PANES = {
  sets: { label: "Mod sets", icon: ListChecks, Body: SetsPane },
  history: { label: "History", icon: History, Body: HistoryPane },
};

export function FolderPane({ name }: { name: keyof typeof FOLDER_PANES }): ReactElement {
  const { label, Body } = FOLDER_PANES[name];
  const { data: folder, ...query } = useQuery("folderView", {});
  return (
    <TitledPane label={label} className="source-pane" onClose={() => model.go({ archivesPane: undefined })}>
      <div className="scroll padded stack" tabIndex={0}>
        <Callouts tone="error" texts={folder?.faults} />
        {folder ? <Body folder={folder} isOutdated={query.isLoading} /> : <Pending {...query} />}
      </div>
    </TitledPane>
  );
}
