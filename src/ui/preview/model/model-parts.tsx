import type { ReactElement } from "react";
import type { ModelView } from "../../../engine/operations/art-previews.ts";
import type { PieceMesh } from "../../../formats/3do/model-mesh.ts";
import { showControls } from "../../../wording/escape.ts";
import { useCapped } from "../../controls/capped.tsx";
import { Link } from "../../controls/link.tsx";
import { revealCopy } from "../../state/navigation.ts";
import { PictureCanvas } from "../picture-canvas.tsx";
import type { Look } from "./model-object.ts";

const MAX_INDENTS = 8;

interface Props {
  model: ModelView;
  look: Look;
  onHide: (hidden: Set<number>) => void;
}

/** The tree of pieces, each of which can be hidden, and the textures that were found. */
export function ModelParts({ model, look: { hidden, team }, onHide }: Props): ReactElement {
  const [pieces, morePieces] = useCapped(model.pieces);
  const [textures, moreTextures] = useCapped([...model.textures]);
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
        {textures.map(([name, { copy, pictures }]) => (
          <li key={name} className="choice">
            <PictureCanvas picture={pictures[team % pictures.length]} />
            <Link
              className="plain clip"
              title={`${copy.path} in ${copy.sourceName}`}
              onClick={() => revealCopy(copy)}
            >
              {showControls(name)}
            </Link>
          </li>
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
