import { useState, type ReactElement } from "react";
import { baseName } from "../../../bytes/paths.ts";
import { writeTextPalette } from "../../../formats/pal/write-palette.ts";
import { useQuery } from "../use-query.ts";
import { notify } from "../../model/notices.ts";
import { Foot } from "./foot.tsx";
import { HexFallback } from "./hex-viewer.tsx";
import { SaveButton } from "./save-button.tsx";
import type { ViewerProps } from "./viewer-props.ts";
import { keepPalette } from "../../model/kept-palette.ts";

export default function PaletteViewer({ copy }: ViewerProps): ReactElement {
  const { data, error } = useQuery("paletteFile", { ref: copy.ref });
  const [pointed, setPointed] = useState<string>();
  if (!data) return <HexFallback copy={copy} error={error} />;

  const keep = (): void => {
    keepPalette({ name: baseName(copy.path), colours: [...data], isChosen: true });
    notify({ tone: "info", text: `${copy.path} will colour the art of folders that have no palette.` });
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
      <Foot>
        <span>{pointed ?? "256 colours"}</span>
        <span className="grow" />
        <SaveButton
          copy={copy}
          what="JASC"
          ending="-jasc.pal"
          make={() => new Blob([writeTextPalette(data, "jasc")])}
        />
        <SaveButton
          copy={copy}
          what="GIMP"
          ending=".gpl"
          make={() => new Blob([writeTextPalette(data, "gimp")])}
        />
        <button className="button quiet small" onClick={keep}>
          Use where there is no palette
        </button>
      </Foot>
    </>
  );
}

/** Whichever has the higher contrast, by WCAG's relative luminance. */
function inkOn(rgb: number[]): string {
  const [red, green, blue] = rgb.map((byte) =>
    byte <= 10 ? byte / 255 / 12.92 : ((byte / 255 + 0.055) / 1.055) ** 2.4,
  );
  return 0.2126 * red + 0.7152 * green + 0.0722 * blue > 0.179 ? "black" : "white";
}
