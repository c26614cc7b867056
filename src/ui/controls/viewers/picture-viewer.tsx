import type { ReactElement } from "react";
import { extensionOf } from "../../../bytes/paths.ts";
import type { Picture } from "../../../formats/picture.ts";
import { PictureCanvas } from "../art/picture-canvas.tsx";
import { Stage } from "../art/stage.tsx";
import { useBitmap } from "../art/use-bitmap.ts";
import { model, useQuery } from "../use-model.ts";
import { HexFallback } from "./hex-viewer.tsx";
import { Foot, SaveButton, type ViewerProps } from "./viewer-parts.tsx";

export default function PictureViewer({ copy }: ViewerProps): ReactElement {
  return extensionOf(copy.path) === "pcx" ? <Pcx copy={copy} /> : <Bitmap copy={copy} />;
}

function Pcx({ copy }: ViewerProps): ReactElement {
  const { data, error } = useQuery("pcxPicture", { ref: copy.ref });
  if (!data) return <HexFallback copy={copy} error={error} />;
  return <Shown copy={copy} picture={data} depth={data.palette ? "8-bit, with its own palette" : "24-bit"} />;
}

function Bitmap({ copy }: ViewerProps): ReactElement {
  const { data, error } = useBitmap(copy);
  return data ? <Shown copy={copy} picture={data} /> : <HexFallback copy={copy} error={error} />;
}

type ShownProps = ViewerProps & { picture: Picture | ImageBitmap; depth?: string };

function Shown({ copy, picture, depth }: ShownProps): ReactElement {
  const { width, height } = picture;
  return (
    <>
      <Stage content={picture} label={`Picture ${copy.path}`}>
        {({ place }) => <PictureCanvas picture={picture} style={place({ left: 0, top: 0, width, height })} />}
      </Stage>
      <Foot facts={[`${width} × ${height}`, depth]}>
        <span className="grow" />
        <SaveButton
          copy={copy}
          what="PNG"
          ending=".png"
          make={(options) => ("rgba" in picture ? model.call("png", { picture }, options) : pngOf(picture))}
        />
      </Foot>
    </>
  );
}

function pngOf(bitmap: ImageBitmap): Promise<Blob> {
  const canvas = new OffscreenCanvas(bitmap.width, bitmap.height);
  canvas.getContext("2d")?.drawImage(bitmap, 0, 0);
  return canvas.convertToBlob();
}
