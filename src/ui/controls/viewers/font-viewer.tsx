import { useMemo, useState, type ReactElement } from "react";
import { CODE_PAGE } from "../../../bytes/text.ts";
import { drawLines, glyphLines } from "../../../formats/fnt/fnt.ts";
import { countOf } from "../../../wording/format.ts";
import { Input } from "../fields.tsx";
import { useQuery } from "../use-model.ts";
import { HexFallback } from "./hex-viewer.tsx";
import { WholePicture } from "./picture-viewer.tsx";
import type { ViewerProps } from "./viewer-parts.tsx";

export default function FontViewer({ copy }: ViewerProps): ReactElement {
  const { data: font, error } = useQuery("font", { ref: copy.ref });
  const [text, setText] = useState("");
  const picture = useMemo(() => {
    const codes = Array.from(text, (character) => CODE_PAGE.indexOf(character));
    return font && drawLines(font, text ? [codes] : glyphLines(font));
  }, [font, text]);
  if (!font || !picture) return <HexFallback copy={copy} error={error} />;
  const facts = [countOf(font.glyphs.size, "glyph"), `${countOf(font.height, "pixel")} high`];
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
      <WholePicture copy={copy} noun="Font" picture={picture} facts={facts} />
    </>
  );
}
