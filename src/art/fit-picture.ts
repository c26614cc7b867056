import { clearPicture, type Picture, type Size } from "../formats/picture.ts";

/** "crop" fills the size and cuts off what is over. "fit" keeps all of it, with clear margins. */
export type Fit = "crop" | "fit";

/** Keeps its shape and its middle. Each new pixel is the mean of those that it covers. */
export function fitPicture(from: Picture, { width, height }: Size, fit: Fit): Picture {
  if (from.width === width && from.height === height) return from;
  const step = Math[fit === "crop" ? "min" : "max"](from.width / width, from.height / height);
  const spansOf = (count: number, length: number): [number, number][] =>
    Array.from({ length: count }, (_, index) => {
      const start = (length - count * step) / 2 + index * step;
      const first = step < 1 ? Math.floor(start + step / 2) : Math.round(start);
      return [Math.max(first, 0), Math.min(step < 1 ? first + 1 : Math.round(start + step), length)];
    });
  const [picture, columns, { rgba }] = [clearPicture(width, height), spansOf(width, from.width), from];
  let to = 0;
  for (const [top, bottom] of spansOf(height, from.height))
    for (const [left, right] of columns) {
      let [red, green, blue, alpha, count] = [0, 0, 0, 0, 0];
      for (let y = top; y < bottom; y++)
        for (let at = (y * from.width + left) * 4; at < (y * from.width + right) * 4; at += 4, count++) {
          const weight = rgba[at + 3];
          red += rgba[at] * weight;
          green += rgba[at + 1] * weight;
          blue += rgba[at + 2] * weight;
          alpha += weight;
        }
      if (alpha > 0) picture.rgba.set([red / alpha, green / alpha, blue / alpha, alpha / count], to);
      to += 4;
    }
  return picture;
}
