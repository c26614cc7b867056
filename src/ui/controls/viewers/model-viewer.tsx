import { useState, type ReactElement } from "react";
import { countOf } from "../../../wording/format.ts";
import { PaletteNote } from "../art/palette-note.tsx";
import { Toggle } from "../buttons.tsx";
import { Select } from "../fields.tsx";
import { MissingTextures } from "../scene/missing-textures.tsx";
import { PLAIN_LOOK } from "../scene/model-stage.tsx";
import { ScriptedModel } from "../scene/scripted-model.tsx";
import { model, usePaintRequest, useQuery } from "../use-model.ts";
import { HexFallback } from "./hex-viewer.tsx";
import { ModelParts } from "./model-parts.tsx";
import { Foot, SaveButton, type ViewerProps } from "./viewer-parts.tsx";

export default function ModelViewer({ copy }: ViewerProps): ReactElement {
  const request = usePaintRequest(copy);
  const { latest: shown, error } = useQuery("model", request);
  // After the model, so that reading the definitions does not hold that up.
  const unit = useQuery("unitScript", shown && { path: copy.path });
  const [look, setLook] = useState(PLAIN_LOOK);
  if (!shown) return <HexFallback copy={copy} error={error} />;
  const teams = [...shown.textures.values()].reduce((max, { pictures }) => Math.max(max, pictures.length), 1);
  return (
    <>
      <div className="toolbar">
        <Toggle
          label="Wireframe"
          isOn={look.isWireframe}
          onChange={(isWireframe) => setLook({ ...look, isWireframe })}
        />
        {teams > 1 && (
          <Select
            className="small"
            aria-label="Team colour"
            value={look.team}
            options={Array.from({ length: teams }, (_, team) => [team, `Team ${team + 1}`])}
            onChange={(team) => setLook({ ...look, team })}
          />
        )}
        <span className="grow" />
        <SaveButton
          copy={copy}
          what="glTF"
          ending=".glb"
          make={(options) =>
            model.call("modelGltf", { ...request, team: look.team, hidden: [...look.hidden] }, options)
          }
        />
      </div>
      <div className="with-side-list">
        <ModelParts copy={copy} model={shown} look={look} onHide={(hidden) => setLook({ ...look, hidden })} />
        <div className="pane">
          <MissingTextures names={shown.missing} />
          <ScriptedModel unit={unit} copy={copy} model={shown} look={look} />
        </div>
      </div>
      <Foot
        facts={[
          countOf(shown.pieces.length, "piece"),
          countOf(shown.faces, "face"),
          countOf(shown.vertices, "vertex", "vertices"),
        ]}
      >
        <PaletteNote />
      </Foot>
    </>
  );
}
