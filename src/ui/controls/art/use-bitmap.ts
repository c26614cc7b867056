import { HpiError } from "../../../bytes/error.ts";
import type { Bytes } from "../../../bytes/source.ts";
import type { CopyView } from "../../../engine/views.ts";
import { requirePictureSize } from "../../../formats/picture.ts";
import { useAnswer } from "../use-answer.ts";
import { useQuery } from "../use-model.ts";

/** The kinds of picture that the browser decodes. */
export const BITMAP_EXTENSIONS = ["bmp", "jpg", "jpeg", "png"];

/** A BMP, JPEG or PNG, shrunk to `side` if one is given. */
export function useBitmap({ ref }: CopyView, side = Infinity): { data?: ImageBitmap; error?: Error } {
  const { data: bytes, error } = useQuery("readCopy", { ref });
  const decoded = useAnswer(bytes, () => decode(bytes as Bytes, side));
  return error ? { error } : { data: decoded.latest, error: decoded.error };
}

async function decode(bytes: Bytes, side: number): Promise<ImageBitmap> {
  const blob = new Blob([bytes]);
  const { width, height } = await measure(blob).catch(refuse);
  requirePictureSize(width, height);
  const share = Math.min(side / width, side / height, 1);
  const size = { resizeWidth: Math.ceil(width * share), resizeHeight: Math.ceil(height * share) };
  return createImageBitmap(blob, { ...size, resizeQuality: "medium" }).catch(refuse);
}

/** An image that is not in the page learns its size without decoding its pixels. */
function measure(blob: Blob): Promise<HTMLImageElement> {
  const image = new Image();
  return new Promise<HTMLImageElement>((resolve, reject) => {
    image.onload = () => resolve(image);
    image.onerror = reject;
    image.src = URL.createObjectURL(blob);
  }).finally(() => URL.revokeObjectURL(image.src));
}

function refuse(): never {
  throw new HpiError("damaged", "the browser cannot decode it, so it is damaged or not a BMP, JPEG or PNG");
}
