import { useLayoutEffect, useRef, type CanvasHTMLAttributes, type ReactElement } from "react";
import type { Picture } from "../../../formats/picture.ts";

interface Props extends CanvasHTMLAttributes<HTMLCanvasElement> {
  picture: Picture | ImageBitmap;
}

/** One pixel of canvas for each of the picture's. Its size on screen is left to CSS. */
export function PictureCanvas({ picture, ...attributes }: Props): ReactElement {
  const canvas = useRef<HTMLCanvasElement>(null);
  const { width, height } = picture;
  useLayoutEffect(() => {
    const context = canvas.current?.getContext("2d");
    // A frame may have no pixels.
    if (!context || picture.width * picture.height === 0) return;
    if ("rgba" in picture) return context.putImageData(new ImageData(picture.rgba, picture.width), 0, 0);
    context.globalCompositeOperation = "copy";
    context.drawImage(picture, 0, 0);
  }, [picture]);
  return <canvas ref={canvas} width={width} height={height} {...attributes} />;
}
