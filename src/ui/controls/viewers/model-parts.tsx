import type { ReactElement } from "react";
import type { ModelView } from "../../../engine/previews/art-previews.ts";
import type { CopyView } from "../../../engine/views.ts";
import type { PieceMesh } from "../../../formats/3do/model-mesh.ts";
import { showControls } from "../../../wording/escape.ts";
import { toggled } from "../../model/toggled.ts";
import { Checkbox } from "../fields.tsx";
import { List } from "../lists.tsx";
import type { Look } from "../scene/model-object.ts";
import { TextureRow } from "./texture-row.tsx";

const MAX_INDENTS = 8;

interface Props {
  copy: CopyView;
  model: ModelView;
  look: Look;
  onHide: (hidden: Set<number>) => void;
}

/** The tree of pieces, each of which can be hidden, and the textures. */
export function ModelParts({ copy, model, look: { hidden, team }, onHide }: Props): ReactElement {
  const depths = depthsOf(model.pieces);

  return (
    <div className="side-list model-parts">
      <List heading="Pieces" items={model.pieces}>
        {({ name, groups }, index) => (
          <li
            aria-level={depths[index] + 1}
            style={{ paddingLeft: Math.min(depths[index], MAX_INDENTS) * 9 }}
          >
            <Checkbox
              title={groups.length > 0 ? name : `${name} has no faces`}
              checked={!hidden.has(index)}
              onChange={(isOn) => onHide(new Set(toggled([...hidden], index, !isOn)))}
            >
              <span className={groups.length > 0 ? "clip" : "clip muted"}>
                {showControls(name) || "(no name)"}
              </span>
            </Checkbox>
          </li>
        )}
      </List>
      <List heading="Textures" items={[...model.textures.keys(), ...model.missing]}>
        {(name) => (
          <TextureRow key={name} copy={copy} name={name} texture={model.textures.get(name)} team={team} />
        )}
      </List>
    </div>
  );
}

function depthsOf(pieces: PieceMesh[]): number[] {
  const depths: number[] = [];
  for (const { parent } of pieces) depths.push(parent < 0 ? 0 : depths[parent] + 1);
  return depths;
}
