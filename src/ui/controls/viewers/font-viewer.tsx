import { useMemo, useState, type ReactElement } from "react";
import { decodeText } from "../../../bytes/text.ts";
import { drawLines, glyphLines } from "../../../formats/fnt/fnt.ts";
import { countOf } from "../../../wording/format.ts";
import { PictureCanvas } from "../art/picture-canvas.tsx";
import { Stage } from "../art/stage.tsx";
import { Input } from "../fields.tsx";
import { model, useQuery } from "../use-model.ts";
import { HexFallback } from "./hex-viewer.tsx";
import { Foot, SaveButton, type ViewerProps } from "./viewer-parts.tsx";

const CODE_PAGE = decodeText(Uint8Array.from({ length: 256 }, (_, code) => code));

export default function FontViewer({ copy }: ViewerProps): ReactElement {
  const { data: font, error } = useQuery("font", { ref: copy.ref });
  const [text, setText] = useState("");
  const picture = useMemo(
    () =>
      font &&
      drawLines(
        font,
        text ? [Array.from(text, (character) => CODE_PAGE.indexOf(character))] : glyphLines(font),
      ),
    [font, text],
  );
  if (!font || !picture) return <HexFallback copy={copy} error={error} />;
  const { width, height } = picture;
  return (
    <>
      <div className="toolbar">
        <Input
          className="grow"
          aria-label="Text to try"
          placeholder="Type to try it"
          maxLength={60}
          value={text}
          onChange={setText}
        />
      </div>
      <Stage content={picture} label={`Font ${copy.path}`}>
        {({ place }) => <PictureCanvas picture={picture} style={place({ left: 0, top: 0, width, height })} />}
      </Stage>
      <Foot facts={[countOf(font.glyphs.size, "glyph"), `${countOf(font.height, "pixel")} high`]}>
        <span className="grow" />
        <SaveButton
          copy={copy}
          what="PNG"
          ending=".png"
          make={(options) => model.call("png", { picture }, options)}
        />
      </Foot>
    </>
  );
}
