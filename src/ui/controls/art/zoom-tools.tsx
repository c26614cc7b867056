import { Maximize, Minus, Plus } from "lucide-react";
import type { ReactElement } from "react";
import { Button, IconButton } from "../buttons.tsx";

/** `press` does what that key does. */
export function ZoomTools({ press, scale }: { press: (key: string) => void; scale?: number }): ReactElement {
  const percent = scale && `${Math.round(scale * 100) || "<1"}%`;
  return (
    <div className="stage-tools box small" data-repeats>
      <IconButton icon={Minus} label="Zoom out" onClick={() => press("-")} />
      {percent && (
        <Button
          quiet
          className="zoom"
          label={percent}
          title="Show at actual size"
          onClick={() => press("1")}
        />
      )}
      <IconButton icon={Plus} label="Zoom in" onClick={() => press("+")} />
      <IconButton icon={Maximize} label="Fit" onClick={() => press("0")} />
    </div>
  );
}
