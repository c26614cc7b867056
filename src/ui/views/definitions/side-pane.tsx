import type { ComponentProps, ReactElement } from "react";
import { TitledPane } from "../../controls/titled-pane.tsx";
import { model } from "../../controls/use-model.ts";
import { showPanel } from "../../model/table.ts";

/** The pane beside the table. */
export function SidePane(props: ComponentProps<typeof TitledPane>): ReactElement {
  const close = (): void =>
    model.folder.table.panel ? showPanel(model, undefined) : model.go({ chosenDefinition: undefined });
  return <TitledPane {...props} onClose={close} />;
}
