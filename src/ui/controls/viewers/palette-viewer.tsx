import { useState, type ReactElement } from "react";
import { baseName } from "../../../bytes/paths.ts";
import { writeTextPalette } from "../../../formats/pal/write-palette.ts";
import { toLinear } from "../../../formats/picture.ts";
import { notify } from "../../model/messages.ts";
import { keepPalette } from "../../model/palette.ts";
import { Button } from "../buttons.tsx";
import { model, useQuery } from "../use-model.ts";
import { HexFallback } from "./hex-viewer.tsx";
import { Foot, SaveButton, type ViewerProps } from "./viewer-parts.tsx";

export default function PaletteViewer({ copy }: ViewerProps): ReactElement {
  const { data, error } = useQuery("paletteFile", { ref: copy.ref });
  const [pointed, setPointed] = useState<string>();
  if (!data) return <HexFallback copy={copy} error={error} />;

  const asText = (format: "jasc" | "gimp") => () => new Blob([writeTextPalette(data, format)]);
  const keep = (): void => {
    keepPalette(model, { name: baseName(copy.path), colours: [...data], isChosen: true });
    const { palette } = model.state.preferences;
    const text = `${copy.path} will be used in folders that have no palette.`;
    notify(model, { tone: "info", text, holds: ({ preferences }) => preferences.palette === palette });
  };
  return (
    <>
      <div className="scroll padded" tabIndex={0}>
        <ol className="swatches" aria-label="Colours" onPointerLeave={() => setPointed(undefined)}>
          {Array.from({ length: 256 }, (_, index) => {
            const rgb = [...data.subarray(index * 3, index * 3 + 3)];
            const code = `#${rgb.map((value) => value.toString(16).padStart(2, "0")).join("")}`;
            const words = `${index}: ${code}, RGB ${rgb.join(", ")}`;
            return (
              <li
                className="centered"
                key={index}
                title={words}
                style={{ background: code, color: inkOn(rgb) }}
                onPointerEnter={() => setPointed(words)}
              >
                {index}
              </li>
            );
          })}
        </ol>
      </div>
      <Foot facts={[pointed ?? "256 colours"]}>
        <span className="grow" />
        <SaveButton copy={copy} what="JASC" ending="-jasc.pal" make={asText("jasc")} />
        <SaveButton copy={copy} what="GIMP" ending=".gpl" make={asText("gimp")} />
        <Button quiet small label="Use where there is no palette" onClick={keep} />
      </Foot>
    </>
  );
}

/** Whichever has the higher contrast, by WCAG's relative luminance. */
function inkOn(rgb: number[]): string {
  const [red, green, blue] = rgb.map(toLinear);
  return 0.2126 * red + 0.7152 * green + 0.0722 * blue > 0.179 ? "black" : "white";
}
