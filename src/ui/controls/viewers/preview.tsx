import { Binary } from "lucide-react";
import { useState, type ReactElement } from "react";
import { canBeReferenced } from "../../../game/references.ts";
import { Toggle } from "../buttons.tsx";
import { ErrorBoundary } from "../placeholders.tsx";
import { UsedBy } from "../used-by.tsx";
import { HexFallback, HexViewer } from "./hex-viewer.tsx";
import { FootSlot, type ViewerProps } from "./viewer-parts.tsx";
import { TEXT, VIEWERS } from "./viewer-table.ts";

/** The viewer for a file's kind, with a switch to its bytes. From the bytes of an unknown kind, it leads to text. It fills a `.pane`. */
export function Preview({ copy, line }: ViewerProps): ReactElement {
  const row = VIEWERS.find(({ takes }) => takes(copy.path));
  const { Viewer } = row ?? TEXT;
  const [showsBytes, setShowsBytes] = useState(!row);
  const [slot, setSlot] = useState<HTMLElement | null>(null);

  return (
    <div className="pane viewer">
      <FootSlot value={slot}>
        <ErrorBoundary key={String(showsBytes)}>
          {copy.size === 0 ? (
            <HexFallback copy={copy} error="the file is empty" />
          ) : showsBytes ? (
            <HexViewer copy={copy} />
          ) : (
            <Viewer copy={copy} line={line} />
          )}
        </ErrorBoundary>
      </FootSlot>
      {canBeReferenced(copy.path) && <UsedBy path={copy.path} />}
      <div className="toolbar foot slim nowrap caption viewer-foot">
        <div ref={setSlot} className="row facts grow" />
        <Toggle quiet icon={Binary} label="Hex" isOn={showsBytes} onChange={setShowsBytes} />
      </div>
    </div>
  );
}
