import { Download } from "lucide-react";
import type { ReactElement } from "react";
import type { MoveView } from "../../engine/manage/managing.ts";
import { Button } from "./buttons.tsx";
import { List } from "./lists.tsx";

interface Props {
  moves: MoveView[];
  /** With it, each new file can be downloaded. */
  onSave?: (move: MoveView) => void;
}

export function MoveList({ moves, onSave }: Props): ReactElement {
  return (
    <List isOrdered className="moves divided" label="Moves" items={moves}>
      {(move) => (
        <li className="line">
          <div className="grow">
            <strong>{move.action}</strong>
            <p className="caption">
              {move.from ?? "A new file"} → {move.to}
            </p>
          </div>
          {onSave && move.from === null && (
            <Button small icon={Download} label="Save the file" onClick={() => onSave(move)} />
          )}
        </li>
      )}
    </List>
  );
}
