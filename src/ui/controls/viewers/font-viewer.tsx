import { useMemo, useState, type ReactElement } from "react";
import { decodeText } from "../../../bytes/text.ts";
import { drawLines, glyphLines } from "../../../formats/fnt/fnt.ts";
import { countOf } from "../../../wording/format.ts";
import { call } from "../../bridge/client.ts";
import { useQuery } from "../use-query.ts";
import { Foot } from "./foot.tsx";
import { HexFallback } from "./hex-viewer.tsx";
import { PictureCanvas } from "../art/picture-canvas.tsx";
import { SaveButton } from "./save-button.tsx";
import { Stage } from "../art/stage.tsx";
import type { ViewerProps } from "./viewer-props.ts";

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
        <input
          className="field grow"
          aria-label="Text to try"
          placeholder="Type to try it"
          maxLength={60}
          value={text}
          onChange={({ target }) => setText(target.value)}
        />
      </div>
      <Stage content={picture} label={`Font ${copy.path}`}>
        {({ place }) => <PictureCanvas picture={picture} style={place({ left: 0, top: 0, width, height })} />}
      </Stage>
      <Foot>
        <span>{countOf(font.glyphs.size, "glyph")}</span>
        <span>{countOf(font.height, "pixel")} high</span>
        <span className="grow" />
        <SaveButton
          copy={copy}
          what="PNG"
          ending=".png"
          make={(options) => call("png", { picture }, options)}
        />
      </Foot>
    </>
  );
}
