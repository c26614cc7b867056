import type { Size } from "../../../formats/picture.ts";
import type { Region } from "../../../formats/tnt/terrain.ts";

const MAX_FITTED_SCALE = 4;
const MARGIN = 12;

/** The point of the content that is in the middle of the box, and the CSS pixels to one of its pixels. */
export interface Camera {
  x: number;
  y: number;
  scale: number;
}

/** Shows the whole content. Small content is enlarged by a whole number, which keeps its pixels even. */
export function fitted(content: Size, box: Size): Camera {
  const room = (side: keyof Size): number => Math.max(box[side] - 2 * MARGIN, 1) / (content[side] || 1);
  const scale = Math.min(room("width"), room("height"), MAX_FITTED_SCALE);
  return { x: content.width / 2, y: content.height / 2, scale: Math.floor(scale) || scale };
}

/** Drags the content by screen pixels. Some of it always stays in the middle of the box. */
export function panned({ x, y, scale }: Camera, content: Size, right: number, down: number): Camera {
  return {
    x: Math.min(Math.max(x - right / scale, 0), content.width),
    y: Math.min(Math.max(y - down / scale, 0), content.height),
    scale,
  };
}

/** Keeps in place the point that is so many screen pixels from the middle. */
export function zoomed(camera: Camera, content: Size, scale: number, right = 0, down = 0): Camera {
  const shift = 1 - scale / camera.scale;
  return panned({ ...camera, scale }, content, right * shift, down * shift);
}

/** The part of the content's plane that the box shows. */
export function visibleRegion({ x, y, scale }: Camera, box: Size): Region {
  const [width, height] = [box.width / scale, box.height / scale];
  return { left: x - width / 2, top: y - height / 2, width, height };
}

/** Where a region lies in the box. Edges are rounded, so that neighbours meet without a seam. */
export function onScreen(camera: Camera, box: Size, region: Region): Region {
  const across = (x: number): number => Math.round((x - camera.x) * camera.scale + box.width / 2);
  const down = (y: number): number => Math.round((y - camera.y) * camera.scale + box.height / 2);
  const [left, top] = [across(region.left), down(region.top)];
  return {
    left,
    top,
    width: across(region.left + region.width) - left,
    height: down(region.top + region.height) - top,
  };
}
