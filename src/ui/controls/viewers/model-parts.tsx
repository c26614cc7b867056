import type { ReactElement } from "react";
import type { ModelView } from "../../../engine/previews/art-previews.ts";
import type { CopyView } from "../../../engine/views.ts";
import type { PieceMesh } from "../../../formats/3do/model-mesh.ts";
import { showControls } from "../../../wording/escape.ts";
import { useCapped } from "../capped.tsx";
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
  const [pieces, morePieces] = useCapped(model.pieces);
  const [textures, moreTextures] = useCapped([...model.textures.keys(), ...model.missing]);
  const depths = depthsOf(pieces);

  function toggle(index: number): void {
    const changed = new Set(hidden);
    if (!changed.delete(index)) changed.add(index);
    onHide(changed);
  }

  return (
    <div className="side-list model-parts">
      <h3 className="heading">Pieces</h3>
      <ul aria-label="Pieces">
        {pieces.map(({ name, groups }, index) => (
          <li
            key={index}
            aria-level={depths[index] + 1}
            style={{ paddingLeft: Math.min(depths[index], MAX_INDENTS) * 9 }}
          >
            <label className="choice" title={groups.length > 0 ? name : `${name} has no faces`}>
              <input type="checkbox" checked={!hidden.has(index)} onChange={() => toggle(index)} />
              <span className={groups.length > 0 ? "clip" : "clip muted"}>
                {showControls(name) || "(no name)"}
              </span>
            </label>
          </li>
        ))}
      </ul>
      {morePieces}
      {textures.length > 0 && <h3 className="heading">Textures</h3>}
      <ul aria-label="Textures">
        {textures.map((name) => (
          <TextureRow key={name} model={copy} name={name} texture={model.textures.get(name)} team={team} />
        ))}
      </ul>
      {moreTextures}
    </div>
  );
}

function depthsOf(pieces: PieceMesh[]): number[] {
  const depths: number[] = [];
  for (const { parent } of pieces) depths.push(parent < 0 ? 0 : depths[parent] + 1);
  return depths;
}
