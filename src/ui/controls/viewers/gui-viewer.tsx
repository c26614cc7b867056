import type { ReactElement } from "react";
import type { Gadget } from "../../../engine/definitions/menus.ts";
import { showControls } from "../../../wording/escape.ts";
import { PictureCanvas } from "../art/picture-canvas.tsx";
import { Stage, type View } from "../art/stage.tsx";
import { usePaintRequest, useQuery } from "../use-model.ts";
import TextViewer from "./text-viewer.tsx";
import type { ViewerProps } from "./viewer-parts.tsx";

/** A menu page as the game lays it out, above its text. A gadget whose art is not found is a named box. */
export default function GuiViewer({ copy, line }: ViewerProps): ReactElement {
  const { data: gadgets = [] } = useQuery("guiPage", usePaintRequest(copy));
  const width = Math.max(0, ...gadgets.map(({ box }) => box.left + box.width));
  const height = Math.max(0, ...gadgets.map(({ box }) => box.top + box.height));
  return (
    <>
      {width * height > 0 && (
        <div className="pane gui-page">
          <Stage content={{ width, height }} label={`Page ${copy.path}`}>
            {(view) => gadgets.map((gadget, index) => drawn(gadget, index, view))}
          </Stage>
        </div>
      )}
      <TextViewer copy={copy} line={line} />{" "}
    </>
  );
}

function drawn({ name, text, box, picture }: Gadget, index: number, { place, scale }: View): ReactElement {
  const style = place(picture ? { ...box, width: picture.width, height: picture.height } : box);
  if (picture) return <PictureCanvas key={index} picture={picture} title={name} style={style} />;
  return (
    <span key={index} className="gadget centered" title={name} style={{ ...style, fontSize: 9 * scale }}>
      {index > 0 && showControls(text || name)}
    </span>
  );
}
