import type { ReactElement } from "react";
import { extensionOf } from "../../../bytes/paths.ts";
import type { Picture, Size } from "../../../formats/picture.ts";
import type { CallOptions } from "../../bridge/client.ts";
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
  const depth = data.palette ? "8-bit, with its own palette" : "24-bit";
  return <WholePicture copy={copy} noun="Picture" picture={data} facts={[sizeOf(data), depth]} />;
}

function Bitmap({ copy }: ViewerProps): ReactElement {
  const { data, error } = useBitmap(copy);
  if (!data) return <HexFallback copy={copy} error={error} />;
  return <WholePicture copy={copy} noun="Picture" picture={data} facts={[sizeOf(data)]} />;
}

const sizeOf = ({ width, height }: Size): string => `${width} × ${height}`;

type Props = ViewerProps & { noun: string; picture: Picture | ImageBitmap; facts: string[] };

/** To pan, zoom and save. */
export function WholePicture({ copy, noun, picture, facts }: Props): ReactElement {
  const { width, height } = picture;
  const png = (options: CallOptions): Promise<Blob> =>
    "rgba" in picture ? model.call("png", { picture }, options) : pngOf(picture);
  return (
    <>
      <Stage content={picture} label={`${noun} ${copy.path}`}>
        {({ place }) => <PictureCanvas picture={picture} style={place({ left: 0, top: 0, width, height })} />}
      </Stage>
      <Foot facts={facts}>
        <span className="grow" />
        <SaveButton copy={copy} ending=".png" make={png} />{" "}
      </Foot>
    </>
  );
}

function pngOf(bitmap: ImageBitmap): Promise<Blob> {
  const canvas = new OffscreenCanvas(bitmap.width, bitmap.height);
  canvas.getContext("2d")?.drawImage(bitmap, 0, 0);
  return canvas.convertToBlob();
}
