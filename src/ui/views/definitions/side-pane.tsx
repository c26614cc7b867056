import { X } from "lucide-react";
import type { ReactElement, ReactNode } from "react";
import { closeSidePane } from "../../model/table-state.ts";

/** The pane beside the table. */
export function SidePane({
  label,
  title,
  tag,
  children,
}: {
  label: string;
  title: string;
  tag?: string;
  children: ReactNode;
}): ReactElement {
  return (
    <section className="pane" aria-label={label}>
      <div className="toolbar file-head side-head">
        <h2 className="clip">{title}</h2>
        {tag && <span className="tag">{tag}</span>}
        <button className="button quiet icon" aria-label="Close" title="Close" onClick={closeSidePane}>
          <X />
        </button>
      </div>
      {children}
    </section>
  );
}
