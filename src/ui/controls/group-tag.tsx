import type { ReactElement } from "react";
import type { SourceView } from "../../engine/files/overview.ts";
import { HPI_SLOTS } from "../../layering/source.ts";

/** Where a source stands: its group and slot, or why it has none. */
export function GroupTag({
  source: { layer, refusal, kind, isReplaced },
}: {
  source: SourceView;
}): ReactElement {
  if (refusal) return <span className="tag warning">{refusal.label}</span>;
  if (isReplaced) return <span className="tag">replaced by the draft</span>;
  if (!layer) return <span className="tag">{kind === "nested" ? "opened in place" : "off"}</span>;
  const { group, slot } = layer;
  if (group === "late") {
    return (
      <span className="tag warning" title={`Past the ${HPI_SLOTS} .hpi slots, so it mounts after the disc`}>
        late
      </span>
    );
  }
  const isExtension = group !== "loose" && group !== "disc";
  return (
    <span className={`tag ${kind === "draft" ? "accent" : ""}`}>
      {slot ? `.hpi slot ${slot}` : isExtension ? `.${group}` : group}
    </span>
  );
}
