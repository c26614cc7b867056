import { useState, type ReactElement } from "react";
import { countOf } from "../../../wording/format.ts";
import { call } from "../../bridge/client.ts";
import { useQuery } from "../use-query.ts";
import { Foot } from "./foot.tsx";
import { HexFallback } from "./hex-viewer.tsx";
import { usePaintRequest } from "../../model/kept-palette.ts";
import { PaletteNote } from "../art/palette-note.tsx";
import { SaveButton } from "./save-button.tsx";
import { Toggle } from "../toggle.tsx";
import type { ViewerProps } from "./viewer-props.ts";
import { MissingTextures } from "../scene/missing-textures.tsx";
import { ModelParts } from "./model-parts.tsx";
import { PLAIN_LOOK } from "../scene/model-stage.tsx";
import { ScriptedModel } from "../scene/scripted-model.tsx";

export default function ModelViewer({ copy }: ViewerProps): ReactElement {
  const request = usePaintRequest(copy);
  const { latest: model, error } = useQuery("model", request);
  // After the model, so that reading the definitions does not hold that up.
  const unit = useQuery("unitScript", model && { path: copy.path });
  const [look, setLook] = useState(PLAIN_LOOK);
  if (!model) return <HexFallback copy={copy} error={error} />;
  const teams = [...model.textures.values()].reduce((max, { pictures }) => Math.max(max, pictures.length), 1);
  return (
    <>
      <div className="toolbar">
        <Toggle isOn={look.isWireframe} onChange={(isWireframe) => setLook({ ...look, isWireframe })}>
          Wireframe
        </Toggle>
        {teams > 1 && (
          <select
            className="field small"
            aria-label="Team colour"
            value={look.team}
            onChange={({ target }) => setLook({ ...look, team: Number(target.value) })}
          >
            {Array.from({ length: teams }, (_, team) => (
              <option key={team} value={team}>
                Team {team + 1}
              </option>
            ))}
          </select>
        )}
        <span className="grow" />
        <SaveButton
          copy={copy}
          what="glTF"
          ending=".glb"
          make={(options) =>
            call("modelGltf", { ...request, team: look.team, hidden: [...look.hidden] }, options)
          }
        />
      </div>
      <div className="with-side-list">
        <ModelParts copy={copy} model={model} look={look} onHide={(hidden) => setLook({ ...look, hidden })} />
        <div className="pane">
          <MissingTextures names={model.missing} />
          <ScriptedModel unit={unit} copy={copy} model={model} look={look} />
        </div>
      </div>
      <Foot>
        <span>{countOf(model.pieces.length, "piece")}</span>
        <span>{countOf(model.faces, "face")}</span>
        <span>{countOf(model.vertices, "vertex", "vertices")}</span>
        <PaletteNote />
      </Foot>
    </>
  );
}
