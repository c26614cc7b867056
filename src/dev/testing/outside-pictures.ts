// ImageMagick, as a reader and a writer that is not ours.
import {
  ImageMagick,
  initializeImageMagick,
  MagickFormat,
  MagickReadSettings,
  type IMagickImage,
} from "@imagemagick/magick-wasm";
import { readFileSync } from "node:fs";
import { createRequire } from "node:module";

await initializeImageMagick(
  readFileSync(createRequire(import.meta.url).resolve("@imagemagick/magick-wasm/magick.wasm")),
);

/** Each frame, whole. `delay` is in hundredths of a second. */
export function readOutside(bytes: Uint8Array, format: MagickFormat) {
  return ImageMagick.readCollection(bytes, format, (images) => {
    images.coalesce();
    for (const image of images) image.autoOrient();
    return Array.from(images, (image) => ({
      width: image.width,
      height: image.height,
      delay: image.animationDelay,
      rgba: image.getPixels((pixels) => [...pixels.toByteArray(0, 0, image.width, image.height, "RGBA")!]),
    }));
  });
}

export function writeOutside(
  width: number,
  rgba: number[],
  format: MagickFormat,
  change?: (image: IMagickImage) => void,
) {
  const settings = new MagickReadSettings({
    format: MagickFormat.Rgba,
    width,
    height: rgba.length / 4 / width,
    depth: 8,
  });
  return ImageMagick.read(Uint8Array.from(rgba), settings, (image) => {
    change?.(image);
    return image.write(format, (bytes) => Uint8Array.from(bytes));
  });
}
