import { Download } from "lucide-react";
import type { ReactElement } from "react";
import type { MoveView } from "../../engine/manage/managing.ts";
import { useCapped } from "./capped.tsx";

/** With `onSave`, each new file can be downloaded. */
export function MoveList({
  moves,
  onSave,
}: {
  moves: MoveView[];
  onSave?: (move: MoveView) => void;
}): ReactElement {
  const [shown, more] = useCapped(moves);
  return (
    <>
      <ol className="moves" aria-label="Moves">
        {shown.map((move) => (
          <li key={move.to}>
            <span className="grow">
              <strong>{move.action}</strong>
              <span className="muted">
                {move.from ?? "A new file"} → {move.to}
              </span>
            </span>
            {onSave && move.from === null && (
              <button type="button" className="button small" onClick={() => onSave(move)}>
                <Download /> Save the file
              </button>
            )}
          </li>
        ))}
      </ol>
      {more}
    </>
  );
}
