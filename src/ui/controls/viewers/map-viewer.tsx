import { useState, type ReactElement } from "react";
import { create } from "zustand";
import type { MapPaintRequest, Overlays } from "../../../engine/previews/map-previews.ts";
import type { CopyView } from "../../../engine/views.ts";
import { countOf, formatNumber } from "../../../wording/format.ts";
import { call, type CallOptions } from "../../bridge/client.ts";
import { useQuery } from "../use-query.ts";
import { Callout } from "../callout.tsx";
import { CopyLink } from "../link.tsx";
import { notify } from "../../model/notices.ts";
import { Foot } from "./foot.tsx";
import { HexFallback } from "./hex-viewer.tsx";
import { usePaintRequest } from "../../model/kept-palette.ts";
import { PaletteNote } from "../art/palette-note.tsx";
import { PictureCanvas } from "../art/picture-canvas.tsx";
import { SaveButton } from "./save-button.tsx";
import { Stage, type Point } from "../art/stage.tsx";
import { Toggle } from "../toggle.tsx";
import type { ViewerProps } from "./viewer-props.ts";
import { Patches } from "./patches.tsx";

const LAYERS = { heights: "Heights", water: "Water", features: "Features", starts: "Start positions" };
type Layer = keyof typeof LAYERS;

/** The choice carries over to the next map. */
const useLayers = create<Overlays & { starts: boolean }>(() => ({
  heights: false,
  water: false,
  features: true,
  starts: true,
}));

export default function MapViewer({ copy }: ViewerProps): ReactElement {
  const layers = useLayers();
  const { starts: showsStarts, ...overlays } = layers;
  const painting = usePaintRequest(copy);
  const outline = useQuery("mapOutline", painting);
  const details = useQuery("mapDetails", outline.latest && { ref: copy.ref });
  const [schemaIndex, setSchemaIndex] = useState(0);
  const [point, setPoint] = useState<Point>();
  const [patchError, setPatchError] = useState<Error>();

  const [map, error] = [outline.latest, outline.error ?? details.error ?? patchError];
  if (!map || error) return <HexFallback copy={copy} error={error} />;
  const { hasTiles = true, seaLevel = 0, features = 0, schemas = [], ota, title } = details.data ?? {};
  const has = { heights: true, water: seaLevel > 0, features: features > 0, starts: schemas.length > 0 };
  const starts = (showsStarts && schemas.at(schemaIndex)?.starts) || [];
  const request = {
    ...painting,
    overlays: { ...overlays, heights: overlays.heights || (!hasTiles && !map.minimap) },
  };

  return (
    <>
      <div className="toolbar">
        {(Object.keys(LAYERS) as Layer[])
          .filter((layer) => has[layer])
          .map((layer) => (
            <Toggle
              key={layer}
              isOn={layers[layer]}
              onChange={(isOn) => useLayers.setState({ [layer]: isOn })}
            >
              {LAYERS[layer]}
            </Toggle>
          ))}
        {schemas.length > 1 && (
          <select
            className="field small"
            aria-label="Schema"
            value={schemaIndex}
            onChange={({ target }) => setSchemaIndex(Number(target.value))}
          >
            {schemas.map(({ name }, index) => (
              <option key={index} value={index}>
                {name}
              </option>
            ))}
          </select>
        )}
        <span className="grow" />
        <SaveButton
          copy={copy}
          what="PNG"
          ending=".png"
          make={details.data && ((options) => wholePng(request, options))}
        />
      </div>
      {!hasTiles && (
        <Callout tone="info">
          A Kingdoms map keeps its ground in other files, so this is its minimap and its heights.
        </Callout>
      )}
      <div className="pane">
        <Stage content={map} label={`Map ${copy.path}`} mostScale={8} onPoint={setPoint}>
          {(view) => (
            <>
              {map.minimap && (
                <PictureCanvas
                  picture={map.minimap}
                  style={view.place({ left: 0, top: 0, ...map.covered })}
                />
              )}
              {details.data && <Patches map={map} view={view} painting={request} onError={setPatchError} />}
              {starts.map(({ player, x, y }, index) => {
                const { left, top } = view.place({ left: x, top: y, width: 0, height: 0 });
                return (
                  <span key={index} className="start-position" style={{ left, top }}>
                    {player}
                  </span>
                );
              })}
            </>
          )}
        </Stage>
        {point && details.data && <Spot copy={copy} point={point} />}
      </div>
      <Foot>
        {title && <span>{title}</span>}
        <span>
          {formatNumber(map.width)} × {formatNumber(map.height)}
        </span>
        {has.water && <span>Sea level {seaLevel}</span>}
        {has.features && <span>{countOf(features, "feature")}</span>}
        {ota && <CopyLink copy={ota} />}
        <PaletteNote />
      </Foot>
    </>
  );
}

/** What lies under the pointer. */
function Spot({ copy, point }: { copy: CopyView; point: Point }): ReactElement | null {
  const { latest } = useQuery("mapSpot", { ref: copy.ref, ...point });
  if (!latest) return null;
  const parts = [`x ${point.x}, z ${latest.z}`, `height ${latest.height}`, latest.feature];
  return <span className="stage-note">{parts.filter(Boolean).join(" · ")}</span>;
}

async function wholePng(painting: MapPaintRequest, options: CallOptions): Promise<Blob> {
  const { blob, step } = await call("mapPng", painting, options);
  if (step > 1)
    notify({ tone: "info", text: `The map is so large that it is saved at 1/${step} of its size.` });
  return blob;
}
